# SPDX-License-Identifier: BSD-3-Clause
import unittest

import numpy as np
from paraview import simple

import harness
import wells

EDGE_ARRAYS = ["Source", "Target", "Gain", "Delay", "Spread", "Score", "Confidence", "Length",
               "Speed", "Dispersivity", "Peclet", "GainLower", "DelayUpper", "Delay (hours)"]


class Outputs(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.graph = wells.fit(NumberOfComponents=3)
        cls.coarse, cls.fine, cls.latent = (harness.fetch(cls.graph, port) for port in range(3))

    def test_the_true_edges_come_out_in_the_users_units(self):
        self.assertCountEqual(wells.edges(self.graph), wells.TRUTH)
        for name, tolerance in (("Gain", 0.15), ("Delay", 0.05)):
            true = [float(wells.TRUTH[edge][name.lower()]) for edge in wells.edges(self.graph)]
            np.testing.assert_allclose(self.fine.CellData[name], true, rtol=tolerance)

    def test_graphs_hold_only_lines_from_source_to_target(self):
        for graph in (self.coarse, self.fine):
            self.assertGreater(graph.GetNumberOfLines(), 0)
            self.assertEqual(graph.GetNumberOfCells(), graph.GetNumberOfLines())
            for edge, ends in enumerate(zip(graph.CellData["Source"], graph.CellData["Target"])):
                line = graph.GetCell(edge)
                self.assertEqual((line.GetPointId(0), line.GetPointId(1)), ends)
            self.assertLessEqual(set(EDGE_ARRAYS), set(graph.CellData.keys()))
            self.assertEqual(graph.FieldData["TimeStep"][0], 1)

    def test_sites_keep_their_order_and_place(self):
        self.assertEqual(harness.texts(self.fine.PointData["Site"]),
                         [site["site"] for site in wells.SITES])
        np.testing.assert_array_equal(
            self.fine.Points, [[float(site["x"]), float(site["y"]), 0] for site in wells.SITES])

    def test_components_agree_between_the_graphs(self):
        component, cells = self.fine.PointData["Component"], self.fine.CellData
        self.assertEqual(self.coarse.GetNumberOfPoints(), 3)
        np.testing.assert_array_equal(self.coarse.PointData["NumberOfSites"],
                                      np.bincount(component[component >= 0]))
        np.testing.assert_array_equal(
            cells["Bridge"], component[cells["Source"]] != component[cells["Target"]])

    def test_glyph_draws_the_velocity(self):
        glyph = simple.Glyph(Input=simple.OutputPort(self.graph, 1), GlyphMode="All Points",
                             GlyphType="Line", ScaleFactor=2, ScaleArray=["POINTS", "Velocity"],
                             OrientationArray=["POINTS", "Velocity"])
        lines = np.reshape(harness.fetch(glyph).Points, (len(wells.SITES), -1, 3))
        lines = lines[:, -1] - lines[:, 0]
        np.testing.assert_allclose(lines / 2, self.fine.PointData["Velocity"], atol=1e-3)
        self.assertGreater(lines[1][0], 0)

    def test_latent_series(self):
        self.assertEqual(self.latent.RowData.keys(),
                         ["Time", "Component 0", "Component 1", "Component 2"])
        np.testing.assert_array_equal(np.diff(self.latent.RowData["Time"]), 1)

    def test_the_summary_reports_the_choices(self):
        summary = wells.summary(self.graph)
        self.assertEqual(summary["NumberOfComponents"], "3")
        self.assertTrue(summary["Reason"])

    def test_the_outcome_is_converged_only_if_the_objective_has_settled(self):
        summary = wells.summary(self.graph)
        objective = harness.fetch(self.graph, 3).FieldData["Objective"]
        self.assertEqual(int(summary["Iterations"]), len(objective) - 1)
        settled = abs(objective[-1] / objective[-2] - 1) < 1e-5
        self.assertEqual(summary["Outcome"], "Converged" if settled else "Iteration limit")

    def test_moving_the_time_slider_does_not_refit(self):
        runs = []
        self.graph.GetClientSideObject().AddObserver("StartEvent", lambda *_: runs.append(1))
        for time in (5, 700):
            self.graph.UpdatePipeline(time)
        self.assertEqual(runs, [])


class Settings(unittest.TestCase):
    def test_only_numeric_arrays_are_offered(self):
        source = wells.read()
        source.UpdatePipeline()
        graph = wells.fit(source)
        self.assertEqual(list(graph.Signal), ["POINTS", "Value"])
        self.assertEqual(graph.Signal.SMProperty.GetDomain("array_list").GetNumberOfStrings(), 1)

    def test_a_second_fit_ignores_the_arrays_of_the_first(self):
        sources = [wells.read(), wells.read()]
        for source in (*sources, sources[0]):
            self.assertCountEqual(wells.edges(wells.fit(source)), wells.TRUTH)

    def test_a_new_number_of_components_fits_only_those(self):
        graph = wells.fit()
        edges = wells.edges(graph)
        algorithm, stages = graph.GetClientSideObject(), set()
        algorithm.AddObserver("ProgressEvent", lambda *_: stages.add(algorithm.GetProgressText()))
        graph.NumberOfComponents = 2
        self.assertEqual(wells.edges(graph), edges)
        self.assertEqual(wells.summary(graph)["NumberOfComponents"], "2")
        self.assertIn("Fitting the components", stages)
        self.assertNotIn("Fitting the sites", stages)

    def test_forbidden_and_required_edges(self):
        graph = wells.fit(ForbiddenEdges=["W01", "W02"], RequiredEdges=["W13", "W04"])
        self.assertNotIn(("W01", "W02"), wells.edges(graph))
        self.assertIn(("W13", "W04"), wells.edges(graph))
        graph.ForbiddenEdges, graph.RequiredEdges = [], []
        self.assertCountEqual(wells.edges(graph), wells.TRUTH)

    def test_head_is_used_only_when_chosen_and_is_passed_on(self):
        heads = [{**site, "head": 99 if site["site"] == "W11" else -float(site["x"])}
                 for site in wells.SITES]
        graph = wells.fit(wells.read(wells.write("heads.csv", heads)))
        self.assertIn(("W10", "W11"), wells.edges(graph))
        graph.Head = "head"
        self.assertCountEqual(wells.edges(graph), set(wells.TRUTH) - {("W10", "W11")})
        self.assertEqual(harness.fetch(graph, 1).PointData["head"][10], 99)

    def test_river_has_one_outlet_per_site(self):
        sources = [source for source, _ in wells.edges(wells.fit(Network="River"))]
        self.assertCountEqual(sources, {source for source, _ in wells.TRUTH})

    def test_time_window_and_step(self):
        graph = wells.fit(TimeWindow=[500, 1500], TimeStep=2)
        times = harness.fetch(graph, 2).RowData["Time"]
        self.assertTrue(500 <= times[0] and times[-1] <= 1500)
        np.testing.assert_array_equal(np.diff(times), 2)

    def test_a_time_limit_returns_a_fit_and_says_so(self):
        with harness.messages() as said:
            summary = wells.summary(wells.fit(TimeLimit=1e-9))
        self.assertEqual(summary["Outcome"], "Finished early")
        self.assertIn("TimeLimit", said.GetOutput())

    def test_flat_var_has_no_global_graph_and_a_validation_curve(self):
        graph = wells.fit(Method="Flat VAR", LocalLags=15, Replicates=0)
        self.assertEqual(harness.fetch(graph, 0).GetNumberOfPoints(), 0)
        curves = harness.fetch(graph, 4).RowData
        own = np.array(harness.texts(curves["Setting"])) == "LocalPenalty"
        self.assertGreater(own.sum(), 3)
        np.testing.assert_array_equal(curves["LocalPenalty"][own], curves["Error"][own])


class BadInput(unittest.TestCase):
    def assert_refused(self, graph, cause):
        with harness.messages() as said:
            graph.UpdatePipeline()
        self.assertRegex(said.GetOutput(), cause)
        for port in range(2):
            self.assertEqual(harness.fetch(graph, port).GetNumberOfPoints(), 0)

    def test_a_bad_setting_empties_the_outputs_until_it_is_mended(self):
        graph = wells.fit()
        for name, bad, cause in (("Signal", ["POINTS", "Salt"], "Salt"), ("Head", "Top", "Top"),
                                 ("ForbiddenEdges", ["W01", "W99"], "W99"),
                                 ("ForbiddenEdges", ["W01", "W02", "W03"], "'W03' has no target"),
                                 ("RequiredEdges", ["W01"], "RequiredEdges has an odd number"),
                                 ("InjectionLog", "absent.csv", "absent.csv"),
                                 ("NumberOfComponents", -2, "NumberOfComponents"),
                                 ("TimeWindow", [10, 12], "steps")):
            with self.subTest(name):
                good = graph.GetPropertyValue(name)
                good = good if isinstance(good, (int, str)) else list(good)
                setattr(graph, name, bad)
                self.assert_refused(graph, cause)
                setattr(graph, name, good)
                self.assertCountEqual(wells.edges(graph), wells.TRUTH)

    def test_no_time_steps(self):
        self.assert_refused(wells.fit(simple.Sphere()), "no time steps")

    def test_one_site(self):
        series = [{"time": row["time"], "W01": row["W01"]}
                  for row in wells.rows(wells.FOLDER / "series.csv")]
        source = wells.read(wells.write("one_site.csv", wells.SITES[:1]),
                            wells.write("one_series.csv", series))
        self.assert_refused(wells.fit(source), "(?i)(two|2) (usable )?sites")


harness.main()
