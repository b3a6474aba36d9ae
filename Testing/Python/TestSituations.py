# SPDX-License-Identifier: BSD-3-Clause
"""Awkward records and requests that users of related tools have met, from the file to the graph."""
import unittest

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkPolyData
from vtkmodules.vtkCommonCore import vtkPoints, vtkStringArray
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter
from vtkmodules.util.numpy_support import numpy_to_vtk

import chain
import harness
from wells import edges, summary

RANDOM = np.random.default_rng


def write_steps(columns, spacing):
    """One file per step. Returns their names and that of a .pvd file which lists them."""
    folder, sites, names = chain.new_folder(), vtkPolyData(), vtkStringArray()
    sites.SetPoints(vtkPoints())
    names.SetName("Site")
    for place, name in enumerate(columns):
        sites.GetPoints().InsertNextPoint(10 * place, 0, 0)
        names.InsertNextValue(name)
    sites.GetPointData().AddArray(names)
    writer, files = vtkXMLPolyDataWriter(), []
    writer.SetDataModeToBinary()
    for step, row in enumerate(np.column_stack(list(columns.values()))):
        values = numpy_to_vtk(row, deep=True)
        values.SetName("Salt")
        sites.GetPointData().AddArray(values)
        files.append(str(folder / f"step{step}.vtp"))
        writer.SetInputData(sites)
        writer.SetFileName(files[-1])
        writer.Write()
    entries = "".join(f'<DataSet timestep="{step * spacing}" file="step{step}.vtp"/>'
                      for step in range(len(files)))
    (folder / "steps.pvd").write_text(
        f'<VTKFile type="Collection"><Collection>{entries}</Collection></VTKFile>')
    return files, str(folder / "steps.pvd")


class Situation(unittest.TestCase):
    def fit(self, source, **properties):
        """Keeps the errors and warnings in self.said."""
        with harness.messages() as window:
            graph = simple.MultiscaleGraph(Input=source, **properties)
            graph.UpdatePipeline()
        self.said = window.GetOutput()
        return graph

    def assert_chain(self, graph, step=1):
        self.assertEqual(sorted(edges(graph)), chain.EDGES, self.said)
        delays = dict(zip(edges(graph), harness.fetch(graph, 1).CellData["Delay"]))
        np.testing.assert_allclose([delays[edge] / step for edge in chain.EDGES], [1, 2], rtol=0.1)

    def assert_finite(self, graph):
        self.assertGreater(harness.fetch(graph, 1).GetNumberOfPoints(), 0, self.said)
        for port in (0, 1):
            output = harness.fetch(graph, port)
            for data in (output.PointData, output.CellData):
                for name in set(data.keys()) - {"Site"}:
                    if isinstance(data[name], np.ndarray):
                        self.assertTrue(np.isfinite(data[name]).all(), name)

    def assert_refused(self, graph, text):
        self.assertIn(text, self.said)
        self.assertEqual(self.said.count("ERROR"), 1, self.said)
        for port in (0, 1):
            self.assertEqual(harness.fetch(graph, port).GetNumberOfPoints(), 0)

    def assert_same_graph(self, one, other, tolerance=0):
        self.assertEqual(edges(one), edges(other))
        for name in ("Gain", "Delay", "Spread"):
            np.testing.assert_allclose(harness.fetch(one, 1).CellData[name],
                                       harness.fetch(other, 1).CellData[name], rtol=tolerance)


class AwkwardData(Situation):
    def test_gaps_at_one_site_cost_the_others_nothing(self):
        unrelated = RANDOM(1).normal(size=600)
        unrelated[RANDOM(2).permutation(600)[:420]] = np.nan
        graph = self.fit(chain.read({**chain.series(), "D": unrelated}))
        self.assert_chain(graph)
        self.assertEqual([summary(graph)[f"Samples: {site}"] for site in "ABCD"],
                         ["600", "600", "600", "180"])

    def test_scattered_gaps(self):
        for seed in range(5):
            columns = chain.series(seed=seed)
            for place, values in enumerate(columns.values()):
                values[RANDOM([seed, place]).permutation(600)[:180]] = np.nan
            with self.subTest(seed=seed):
                self.assert_chain(self.fit(chain.read(columns)))

    def test_half_the_record_missing_in_long_blocks(self):
        for shift in (0, 30):
            columns = chain.series()
            for place, values in enumerate(columns.values()):
                values[(np.arange(600) + shift * place) % 200 >= 100] = np.nan
            with self.subTest(shift=shift):
                self.assert_chain(self.fit(chain.read(columns)))

    def test_spikes_change_nothing(self):
        columns = chain.series()
        for place, values in enumerate(columns.values()):
            values[[70 + 4 * place, 200 + 50 * place, 500]] += [15, -40, 1e4]
        self.assert_chain(self.fit(chain.read(columns)))

    def test_stuck_empty_and_copied_sites_are_named_and_stay_isolated(self):
        for fault, values in (("is stuck", np.full(600, 103)),
                              ("has no values", np.full(600, np.nan)),
                              ("repeats the series of B", chain.series()["B"])):
            with self.subTest(fault):
                graph = self.fit(chain.read({**chain.series(), "D": values}))
                self.assertIn(f"Site D {fault}", self.said)
                self.assert_chain(graph)
                self.assert_finite(graph)
                self.assertEqual(harness.fetch(graph, 1).PointData["Component"][3], -1)

    def test_no_site_has_values(self):
        graph = self.fit(chain.read(dict.fromkeys("ABC", np.full(600, np.nan))))
        self.assert_refused(graph, "Site A has no values")

    def test_one_site(self):
        self.assert_refused(self.fit(chain.read({"A": chain.series()["A"]})), "at least 2 sites")

    def test_sites_at_one_position(self):
        sites = chain.new_folder() / "nest.csv"
        sites.write_text("site,x,y\nA,0,0\nB,0,0\nC,10,0\n")
        graph = self.fit(chain.read(chain.series(), SitesFile=str(sites)))
        self.assert_chain(graph)
        self.assert_finite(graph)

    def test_a_pulse_without_noise(self):
        pulse = {name: np.exp(-((np.arange(600) - 150 - 40 * place) / 20) ** 2)
                 for place, name in enumerate("ABCDE")}
        graph = self.fit(chain.read(pulse))
        self.assert_finite(graph)
        self.assertCountEqual(edges(graph), list(zip("ABCD", "BCDE")))
        delays = np.array(harness.fetch(graph, 1).CellData["Delay"])
        step = harness.fetch(graph, 1).FieldData["TimeStep"][0]
        np.testing.assert_allclose(delays / step, 40, 0.02)
        self.assert_finite(self.fit(chain.read(pulse), TracerTest="No"))
        self.assertIn("poorly determined", self.said)

    def test_short_records(self):
        self.assert_finite(self.fit(chain.read(chain.series(45)), LocalLags=11))
        self.assertIn("Warning", self.said)
        graph = self.fit(chain.read(chain.series(8)), LocalLags=11)
        self.assert_refused(graph, "8 time steps; at least 12 are needed")

    def test_absent_steps_are_gaps(self):
        times = np.flatnonzero(np.arange(600) % 10 // 3 != 1)
        graph = self.fit(chain.read({k: v[times] for k, v in chain.series().items()}, times))
        self.assert_chain(graph)
        self.assertEqual(summary(graph)["Steps"], "600")

    def test_uneven_times_go_onto_one_grid(self):
        times = np.r_[0, 1, 2.4, 3.1, np.arange(4, 600) + RANDOM(3).uniform(-0.3, 0.3, 596)]
        graph = self.fit(chain.read(chain.series(), times))
        # Interpolation blurs B, so A may rightly say something of C that B does not.
        self.assertEqual(sorted(set(edges(graph)) - {("A", "C")}), chain.EDGES)
        self.assertEqual(summary(graph)["TimeStep"], "1")


class Questions(Situation):
    def test_forbidden_edges(self):
        graph = self.fit(chain.read(chain.series()), ForbiddenEdges=["A", "B"])
        self.assertNotIn(("A", "B"), edges(graph))
        self.assertIn(("B", "C"), edges(graph))
        graph = self.fit(chain.read(chain.series()), ForbiddenEdges=["A", "Nowhere"])
        self.assert_refused(graph, "Nowhere")

    def test_lines_run_from_source_to_target_in_any_order_of_the_sites(self):
        for order in ("ABC", "CBA"):
            graph = self.fit(chain.read({name: chain.series()[name] for name in order}))
            self.assert_chain(graph)
            local = harness.fetch(graph, 1)
            lines = [tuple(order[local.GetCell(line).GetPointId(end)] for end in (0, 1))
                     for line in range(local.GetNumberOfCells())]
            self.assertEqual(lines, edges(graph))

    def test_an_aborted_fit_runs_again_like_a_fresh_one(self):
        values = RANDOM(4).normal(size=(200, 5000)).round(3)
        for site in range(1, 200):
            values[site, 1:] += 0.5 * values[site - 1, :-1]
        source = chain.read({f"W{site:03}": row for site, row in enumerate(values)})
        graph = simple.MultiscaleGraph(Input=source, Replicates=0)
        algorithm, fractions = graph.GetClientSideObject(), []

        def watch(*_):
            if 0 < algorithm.GetProgress() < 1:
                fractions.append(algorithm.GetProgress())
                if len(fractions) == 1:
                    algorithm.SetAbortExecute(1)

        algorithm.AddObserver("ProgressEvent", watch)
        algorithm.Update()
        self.assertEqual(algorithm.GetOutputDataObject(1).GetNumberOfPoints(), 0)
        self.assertEqual(len(fractions), 1)
        algorithm.SetAbortExecute(0)
        self.assert_same_graph(graph, self.fit(source, Replicates=0))
        self.assertGreater(len(edges(graph)), 190)
        self.assertGreater(len(set(fractions)), 5)
        self.assertEqual(fractions[1:], sorted(fractions[1:]))

    def test_a_chosen_penalty_gives_the_same_when_entered(self):
        source = chain.read(chain.series())
        for method, penalty in (("Transport", "EdgePrice"), ("Flat VAR", "LocalPenalty")):
            with self.subTest(method):
                chosen = self.fit(source, Method=method)
                self.assertLessEqual(set(chain.EDGES), set(edges(chosen)))
                entered = self.fit(source, Method=method,
                                   **{penalty: float(summary(chosen)[penalty])})
                self.assert_same_graph(chosen, entered, tolerance=1e-2)


class Inputs(Situation):
    @classmethod
    def setUpClass(cls):
        cls.files, cls.collection = write_steps(chain.series(), 0.01)

    def test_a_table_gives_the_graph_of_a_file_series(self):
        files = self.fit(simple.XMLPolyDataReader(FileName=self.files))
        self.assert_chain(files)
        self.assert_same_graph(files, self.fit(chain.read(chain.series())))
        self.assertEqual(summary(files)["TimeStep"], "1")

    def test_a_collection_gives_physical_times(self):
        graph = self.fit(simple.PVDReader(FileName=self.collection))
        self.assert_chain(graph, step=0.01)
        self.assertEqual(summary(graph)["TimeStep"], "0.01")

    def test_filters_in_between_take_effect(self):
        source = chain.read(chain.series())
        gains = harness.fetch(self.fit(source), 1).CellData["Gain"]
        scaled = self.fit(simple.Calculator(Input=source, Function="Value * (1 + coordsX / 10)"))
        np.testing.assert_allclose(harness.fetch(scaled, 1).CellData["Gain"], gains * [2, 1.5],
                                   rtol=1e-3)
        capped = self.fit(simple.Threshold(Input=source, Scalars="Value",
                                           LowerThreshold=-100, UpperThreshold=2))
        self.assert_chain(capped)
        self.assertEqual(int(summary(capped)["Samples: B"]), (chain.series()["B"] <= 2).sum())

    def test_neither_a_setting_nor_the_time_slider_gathers_again(self):
        for source in (simple.PVDReader(FileName=self.collection),
                       simple.XMLPolyDataReader(FileName=self.files),
                       simple.Calculator(Input=chain.read(chain.series()), Function="Value")):
            graph, runs = self.fit(source), []
            for proxy in (source, graph):
                proxy.GetClientSideObject().AddObserver(
                    "StartEvent", lambda *_, proxy=proxy: runs.append(proxy))
            for proxy in (source, graph):
                proxy.UpdatePipeline(3)
            self.assertEqual(runs, [source])
            graph.Seed = 1
            graph.UpdatePipeline(3)
            self.assertEqual(runs, [source, graph])

    def test_an_unknown_array_is_named(self):
        graph = self.fit(chain.read(chain.series()), Signal=["POINTS", "Nitrate"])
        self.assert_refused(graph, "Nitrate")


if __name__ == "__main__":
    harness.main()
