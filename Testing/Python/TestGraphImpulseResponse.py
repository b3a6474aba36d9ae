# SPDX-License-Identifier: BSD-3-Clause
"""Responses and the checks of a fit, as a script asks for them."""
import unittest

import numpy as np
from paraview import simple
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader, vtkXMLPolyDataWriter

import harness
import wells

FORMAT_1 = harness.DATA / "Models" / "Format1.vtp"

A, B, C = np.random.default_rng(0).normal(size=(3, 600))
B[1:] += 0.8 * A[:-1]
C[2:] += 0.8 * B[:-2]


def chain(**properties):
    """The fit of three sites, where A drives B at lag 1 and B drives C at lag 2."""
    series = [dict(zip(["time", *"ABC"], row)) for row in zip(range(600), A, B, C)]
    sites = [{"site": name, "x": x, "y": 0} for name, x in zip("ABC", (0, 1, 3))]
    return wells.fit(wells.read(wells.write("sites.csv", sites), wells.write("series.csv", series)),
                     **properties)


def columns(proxy, port=0):
    rows = harness.fetch(proxy, port).RowData
    return {name: np.array(rows[name]) for name in rows.keys()}


def curves(graph, **properties):
    return columns(simple.GraphImpulseResponse(Input=graph, **properties), 1)


def opened(path):
    return simple.XMLPolyDataReader(FileName=[str(path)])


class Spills(unittest.TestCase):
    """W05 feeds W06, and that W07, by the gains and delays of the sample's truth."""
    EDGES = [wells.TRUTH["W05", "W06"], wells.TRUTH["W06", "W07"]]
    GAIN = np.prod([float(edge["gain"]) for edge in EDGES])
    DELAY = sum(float(edge["delay"]) for edge in EDGES)

    @classmethod
    def setUpClass(cls):
        cls.record = wells.read(wells.write("q.csv", [{**site, "q": 40} for site in wells.SITES]))
        cls.graph = wells.fit(cls.record, Replicates=0)

    def at_w07(self, graph, **properties):
        """The area under the curve, and its mean time."""
        table = curves(graph[1], SourceSite="W05", **properties)
        times, values = table["Time"], table["W07"]
        return values.sum() * times[1], np.average(times, weights=values)

    def test_a_held_concentration_does_not_depend_on_the_time_step(self):
        for step in (1, 2, 3):
            graph = wells.fit(self.record, TimeStep=step, Replicates=0)
            area, time = self.at_w07(graph, Release="Concentration", ReleaseSize=100,
                                     ReleaseLength=2)
            # Each fit has its own error in the gains. The release must add none.
            gains = dict(zip(wells.edges(graph), harness.fetch(graph, 1).CellData["Gain"]))
            self.assertAlmostEqual(area / (200 * gains["W05", "W06"] * gains["W06", "W07"]), 1,
                                   delta=0.03)
            self.assertAlmostEqual(time, self.DELAY + 1, delta=1)

    def test_a_logged_mass_released_again_gives_the_measured_curves(self):
        times = np.arange(1, 400) / 4
        noise = 1 + 0.02 * np.random.default_rng(0).normal(size=(4, len(times)))
        measured = {f"S{i}": 70 * 0.8 ** i * noise[i] * np.sqrt(delay / times ** 3)
                    * np.exp(-(times - delay) ** 2 / (0.6 * times))
                    for i, delay in enumerate((3, 15, 30, 50))}
        series = [dict(zip(["time", *measured], row)) for row in zip(times, *measured.values())]
        sites = [{"site": name, "x": x, "y": 0} for name, x in zip(measured, (0, 12, 27, 47))]
        log = wells.write("log.csv", [{"site": "S0", "time": 0, "mass": 500}])
        record = wells.read(wells.write("line.csv", sites), wells.write("dye.csv", series))
        graph = wells.fit(record, InjectionLog=log, TracerTest="Yes", Replicates=0)
        table = curves(graph[1], SourceSite="S0", Release="Mass", ReleaseSize=500)
        self.assertAlmostEqual(table["S2"].sum() * table["Time"][1] / (measured["S2"].sum() / 4), 1,
                               delta=0.05)

    def test_a_mass_is_diluted_retarded_and_decayed(self):
        spill = {"Release": "Mass", "ReleaseSize": 800, "Discharge": "q", "Retardation": 3}
        area, time = self.at_w07(self.graph, **spill)
        self.assertAlmostEqual(area / (800 / 40 * self.GAIN), 1, delta=0.1)
        self.assertAlmostEqual(time, 3 * self.DELAY, delta=3)
        self.assertAlmostEqual(self.at_w07(self.graph, HalfLife=time, **spill)[0] / area, 0.5,
                               delta=0.01)

    def test_a_mass_needs_a_discharge(self):
        with harness.messages() as said:
            simple.GraphImpulseResponse(Input=self.graph[1], Release="Mass").UpdatePipeline()
        self.assertIn("choose it as Discharge", said.GetOutput())


class Responses(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.graph = wells.fit(Replicates=20)

    def assert_refused(self, proxy, words):
        with harness.messages() as said:
            proxy.UpdatePipeline()
        self.assertIn(words, said.GetOutput())
        self.assertEqual(proxy.GetDataInformation().GetNumberOfPoints(), 0)

    def test_a_chain_needs_no_other_input(self):
        response = simple.GraphImpulseResponse(Input=chain())
        self.assertEqual(response.SourceSite, "A")
        self.assertEqual(harness.fetch(response).PointData["ArrivalTime"].tolist(), [0, 1, 3])
        found = columns(response, 1)
        self.assertEqual([np.argmax(np.abs(found[site]) > 0.02) for site in "ABC"], [0, 1, 3])
        slopes = [np.polyfit(A[:-1], B[1:], 1)[0], np.polyfit(B[:-2], C[2:], 1)[0]]
        np.testing.assert_allclose([found["B"][1], found["C"][3]], np.cumprod(slopes), atol=0.05)

    def test_bands_have_width_and_follow_the_seed(self):
        first, again, other = (curves(chain(Replicates=50, Seed=seed), SourceSite="A", Horizon=6)
                               for seed in (1, 1, 2))
        self.assertLess(first["B (lower)"][1], first["B"][1] - 0.01)
        self.assertGreater(first["B (upper)"][1], first["B"][1] + 0.01)
        np.testing.assert_equal(again, first)
        self.assertNotEqual(other["B (upper)"][1], first["B (upper)"][1])

    def test_a_spill_takes_the_true_path_for_every_method(self):
        path = [wells.TRUTH[edge] for edge in (("W01", "W02"), ("W02", "W03"))]
        gain = np.prod([float(edge["gain"]) for edge in path])
        for method in ("Transport", "Flat VAR"):
            with self.subTest(method):
                found = curves(wells.fit(Method=method), SourceSite="W01", Horizon=100)
                self.assertAlmostEqual(found["W03"].sum() / found["W01"].sum(), gain, delta=0.15)
                self.assertLess(np.abs(found["W06"]).max(), 0.1 * found["W03"].max())

    def test_components_respond_for_every_method_that_has_them(self):
        for method in ("Transport", "Convection-Diffusion Penalty", "Group LASSO"):
            with self.subTest(method):
                graph = wells.fit(Method=method, NumberOfComponents=3, Folds=3, GlobalLags=20)
                found = curves(graph, ImpulseAt="Component", SourceComponent=1, Horizon=30)
                sites = harness.fetch(graph, 1).PointData
                members = np.array(harness.texts(sites["Site"]))[sites["Component"] == 1]
                self.assertAlmostEqual(np.mean([found[name][0] for name in members]), 1, delta=0.1)

    def test_upstream_names_the_sources(self):
        response = simple.GraphImpulseResponse(
            Input=self.graph[1], SourceSite="W03", Direction="Upstream")
        sites = harness.fetch(response).PointData
        reaching = sites["Exposure"] > 0.2 * sites["Exposure"].max()
        self.assertEqual(np.flatnonzero(reaching).tolist(), [0, 1, 2])
        self.assertGreater(sites["ArrivalTime"][0], sites["ArrivalTime"][1])

    def test_either_graph_will_do_and_a_new_source_does_not_refit(self):
        response = simple.GraphImpulseResponse(Input=self.graph[0], SourceSite="W01")
        response.UpdatePipeline()
        runs = []
        self.graph.GetClientSideObject().AddObserver("StartEvent", lambda *_: runs.append(1))
        response.SourceSite = "W05"
        np.testing.assert_equal(columns(response, 1), curves(self.graph[1], SourceSite="W05"))
        response.UpdatePipeline(7)
        self.assertEqual(runs, [])

    def test_a_selected_site(self):
        selection = simple.IDSelectionSource(FieldType="POINT", IDs=[0, 4])
        response = simple.GraphImpulseResponse(
            Input=self.graph[0], ImpulseAt="Selected Site", Selection=selection)
        np.testing.assert_equal(columns(response, 1), curves(self.graph[0], SourceSite="W05"))
        selection.IDs = [0, 4, 0, 5]
        self.assert_refused(response, "holds 2 sites")

    def test_the_time_slider_holds_the_response_alone(self):
        keeper = simple.GetTimeKeeper()
        for source in list(simple.GetSources().values()):
            keeper.SMProxy.SetSuppressTimeSource(source.SMProxy, True)
        graph = wells.fit(Replicates=0)
        first, second = (simple.GraphImpulseResponse(Input=graph, Horizon=n) for n in (30, 20))
        self.assertEqual(list(keeper.TimestepValues), list(range(30)))
        first.Horizon = 40
        first.UpdatePipeline()
        self.assertEqual(len(keeper.TimestepValues), 40)
        simple.Delete(first)
        self.assertEqual(len(keeper.TimestepValues), 20)
        simple.Delete(second)
        self.assertEqual(len(keeper.TimestepValues), 2000)

    def test_errors_name_the_cause_and_the_filter_runs_again(self):
        for wrong, words in (({"SourceSite": "W99"}, "no site named 'W99'"),
                             ({"Horizon": 10**9}, "Horizon"),
                             ({"BandLevel": 90}, "BandLevel"),
                             ({"Discharge": "Flow"}, "no point array 'Flow'")):
            with self.subTest(words):
                response = simple.GraphImpulseResponse(Input=self.graph[1], **wrong)
                self.assert_refused(response, words)
                simple.SetProperties(
                    response, SourceSite="W01", Horizon=9, BandLevel=0.5, Discharge="None")
                self.assertEqual(len(columns(response, 1)["W02"]), 9)
        self.assert_refused(simple.GraphImpulseResponse(Input=simple.Sphere()), "no fitted model")

    def test_a_saved_graph_gives_the_same_response_as_text_or_compressed(self):
        expected = curves(self.graph[1])
        encodings = [{"DataMode": "Ascii"}, {"DataMode": "Binary", "CompressorType": "ZLib"},
                     {"DataMode": "Binary", "CompressorType": "LZMA"},
                     {"DataMode": "Binary", "CompressorType": "None"}, {}]
        for number, encoding in enumerate(encodings):
            with self.subTest(**encoding):
                simple.SaveData(f"graph{number}.vtp", self.graph[number % 2], **encoding)
                np.testing.assert_equal(curves(opened(f"graph{number}.vtp")), expected)

    def test_a_model_of_format_1_still_responds_as_it_did(self):
        expected = np.genfromtxt(FORMAT_1.with_suffix(".csv"), delimiter=",", skip_header=1).T
        # A band is widened wherever it would leave out its own curve.
        expected[2:] = expected[1:].min(axis=0), expected[1:].max(axis=0)
        found = curves(opened(FORMAT_1), SourceSite="W01", Horizon=expected.shape[1])
        actual = [found[name] for name in ("Time", "W09", "W09 (lower)", "W09 (upper)")]
        np.testing.assert_allclose(actual, expected, atol=1e-5)

    def test_a_damaged_or_newer_model_is_refused(self):
        for byte, words in ((8, "Install a newer"), (500, "damaged")):
            reader, writer = vtkXMLPolyDataReader(), vtkXMLPolyDataWriter()
            reader.SetFileName(str(FORMAT_1))
            reader.Update()
            model = reader.GetOutput().GetFieldData().GetArray("MultiscaleModel")
            model.SetValue(byte, model.GetValue(byte) ^ 2)
            writer.SetInputData(reader.GetOutput())
            writer.SetFileName(f"changed{byte}.vtp")
            writer.SetDataModeToBinary()
            writer.Write()
            self.assert_refused(
                simple.GraphImpulseResponse(Input=opened(f"changed{byte}.vtp")), words)

    def test_each_kernel_has_the_gain_and_delay_of_its_line(self):
        graph = opened(FORMAT_1)
        lines, kernel = harness.fetch(graph), simple.GraphEdgeKernel(Input=graph)
        names = harness.texts(lines.PointData["Site"])
        self.assertEqual(lines.GetNumberOfCells(), len(wells.TRUTH))
        for source, target, gain, delay in zip(
                *(lines.CellData[name] for name in ("Source", "Target", "Gain", "Delay"))):
            kernel.Edge = f"{names[source]} -> {names[target]}"
            found = columns(kernel)
            self.assertAlmostEqual(found["Kernel"].sum(), gain)
            self.assertAlmostEqual(np.average(found["Time"], weights=found["Kernel"]), delay)
        kernel.Edge = "W02 -> W01"
        self.assert_refused(kernel, "no edge 'W02 -> W01'")

    def test_the_prediction_follows_the_record(self):
        prediction = simple.GraphPrediction(Input=wells.read(), Graph=self.graph[1])
        for site in ("W03", "W10"):
            prediction.Site = site
            found = columns(prediction)
            measured = [float(row[site]) for row in wells.rows(wells.FOLDER / "series.csv")]
            np.testing.assert_allclose(found["Measured"], measured, atol=1e-3)
            errors = [np.std(found[name] - measured) for name in ("Predicted", "Transported")]
            self.assertLess(errors[0], errors[1])
            self.assertLess(errors[1], 0.9 * np.std(measured))


harness.main()
