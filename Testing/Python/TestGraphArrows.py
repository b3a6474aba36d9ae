# SPDX-License-Identifier: BSD-3-Clause
import unittest

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkPolyData

import harness
import wells

GRAPH = wells.fit(NumberOfComponents=3)
LOCAL = simple.OutputPort(GRAPH, 1)


def altered(change):
    """The local graph after `change` has worked on a copy of it."""
    graph = vtkPolyData()
    graph.DeepCopy(harness.fetch(GRAPH, 1).VTKObject)
    graph.BuildCells()
    change(graph)
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(graph)
    return source


def without_edge(edge):
    return altered(lambda graph: (graph.DeleteCell(edge), graph.RemoveDeletedCells()))


class Pictures(unittest.TestCase):
    def changed_pixels(self, graph):
        simple.Delete(wells.draw("Altered.png", graph))
        return harness.changed_pixels("Altered.png", "LocalGraph.png")

    def test_1_local_graph(self):
        wells.draw("LocalGraph.png", LOCAL)
        harness.assert_matches_baseline("LocalGraph.png")

    def test_2_any_missing_or_reversed_edge_fails_that_comparison(self):
        self.assertLessEqual(self.changed_pixels(altered(lambda _: None)), harness.ALLOWED_PIXELS)
        for edge in range(len(wells.TRUTH)):
            self.assertGreater(self.changed_pixels(without_edge(edge)), 5 * harness.ALLOWED_PIXELS)
        self.assertGreater(self.changed_pixels(altered(lambda graph: graph.ReverseCell(0))),
                           5 * harness.ALLOWED_PIXELS)

    def test_3_a_threshold_that_keeps_all_edges_looks_the_same(self):
        sure = simple.Threshold(Input=LOCAL, Scalars=["CELLS", "Gain"], UpperThreshold=9,
                                LowerThreshold=0)
        # It drops W13, which has no edge.
        self.assertLess(self.changed_pixels(sure), 800)

    def test_both_graphs(self):
        wells.draw("BothGraphs.png", GRAPH, LOCAL)
        harness.assert_matches_baseline("BothGraphs.png")

    def test_three_dimensions(self):
        sites = [{**site, "z": (int(site["x"]) - 600) * (int(site["y"]) - 400) / 900}
                 for site in wells.SITES]
        graph = wells.fit(wells.read(wells.write("deep.csv", sites)), NumberOfComponents=3)
        wells.draw("DeepGraphs.png", graph, simple.OutputPort(graph, 1), elevation=-45)
        harness.assert_matches_baseline("DeepGraphs.png")


class Behaviour(unittest.TestCase):
    def test_the_graphs_open_as_arrows_coloured_by_delay(self):
        view = simple.CreateRenderView()
        for port in (GRAPH, LOCAL):
            display = simple.Show(port, view)
            self.assertEqual(display.Representation, "Graph Arrows")
            self.assertEqual(list(display.ColorArrayName), ["CELLS", "Delay (hours)"])

    def select(self, select, x, y):
        view = wells.draw("Selecting.png", LOCAL)
        renderer = view.GetRenderer()
        renderer.SetWorldPoint(x, y, 0, 1)
        renderer.WorldToDisplay()
        pixel = np.array(renderer.GetDisplayPoint()[:2], int)
        select(Rectangle=[*(pixel - 4).tolist(), *(pixel + 4).tolist()], View=view)
        selection = GRAPH.GetSelectionInput(1)
        self.addCleanup(GRAPH.CleanSelectionInputs, 1)
        extract = simple.ExtractSelection(Input=LOCAL)
        extract.SMProxy.GetProperty("Selection").SetProxy(0, selection.SMProxy)
        extract.UpdateVTKObjects()
        return harness.fetch(extract)

    def test_selecting_a_ball_selects_its_site(self):
        for site in (wells.SITES[8], wells.SITES[12]):
            picked = self.select(simple.SelectSurfacePoints, int(site["x"]), int(site["y"]))
            self.assertEqual(harness.texts(picked.PointData["Site"]), [site["site"]])

    def test_selecting_an_arrow_selects_its_edge(self):
        picked = self.select(simple.SelectSurfaceCells, 835, 415).CellData
        self.assertEqual([list(picked["Source"]), list(picked["Target"])], [[8], [9]])

    def test_degenerate_graphs_draw_without_complaint(self):
        def collapse(graph):
            for site in range(graph.GetNumberOfPoints()):
                graph.GetPoints().SetPoint(site, 1, 1, 1)

        with harness.messages() as said:
            for source in (altered(collapse), altered(vtkPolyData.Initialize), simple.Sphere()):
                view = simple.CreateRenderView()
                simple.Show(source, view).Representation = "Graph Arrows"
                simple.Render(view)
        self.assertEqual(said.GetOutput(), "")


harness.main()
