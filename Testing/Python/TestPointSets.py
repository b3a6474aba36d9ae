# SPDX-License-Identifier: BSD-3-Clause
"""Inputs without a Site array, through every method, filter and writer."""
import json
import unittest

import numpy as np
from paraview import simple

import harness
import mesh
import wells

SMALL = mesh.concentrations(rows=10, columns=16, steps=120)
SMALL_FILE = mesh.write("small", SMALL)
NUMBERS = {site["site"]: str(number) for number, site in enumerate(wells.SITES)}

PAPER = dict(NumberOfComponents=2, GlobalLags=4, LocalLags=4, CandidateSources=6, Folds=2, Starts=1,
             MaximumIterations=5)
METHODS = {"Transport": {}, "Convection-Diffusion Penalty": PAPER, "Group LASSO": PAPER,
           "Flat VAR": PAPER}


def nameless_wells():
    return simple.PassArrays(Input=wells.read(), PointDataArrays=["Value"])


def whole_mesh():
    return simple.OpenDataFile(SMALL_FILE)


def probe():
    """Its last three points lie outside the mesh."""
    line = simple.Line(Point1=[10, 25, 0], Point2=[90, 45, 0], Resolution=15)
    return simple.ResampleWithDataset(SourceDataArrays=whole_mesh(), DestinationMesh=line)


def blocks():
    """Each block counts its vtkOriginalPointIds from 0, as after Extract Selection."""
    halves = [simple.Clip(Input=whole_mesh(), Crinkleclip=1, Invert=side) for side in (0, 1)]
    for half in halves:
        half.ClipType.Origin = [37, 0, 0]
    return simple.GenerateIds(Input=simple.GroupDatasets(Input=halves),
                              PointIdsArrayName="vtkOriginalPointIds")


class Everything(unittest.TestCase):
    def run_all(self, source, sites, signal="concentration"):
        for method, settings in METHODS.items():
            with self.subTest(method), harness.messages() as said:
                graph = wells.fit(source, Method=method, Signal=signal, Replicates=5, **settings)
                local = harness.fetch(graph, 1)
                self.assertEqual(harness.texts(local.PointData["Site"]),
                                 [str(site) for site in range(sites)])
                self.assert_filters_run(source, graph)
                self.assert_writers_run(graph)
                self.assertNotIn("ERROR", said.GetOutput())

    def assert_filters_run(self, source, graph):
        start, end = wells.edges(graph)[np.argmax(harness.fetch(graph, 1).CellData["Score"])]
        response = simple.GraphImpulseResponse(Input=graph[1], SourceSite=start, Horizon=20)
        self.assertGreater(np.abs(harness.fetch(response, 1).RowData[end]).max(), 0)
        kernel = simple.GraphEdgeKernel(Input=graph[1], Edge=f"{start} -> {end}")
        self.assertGreater(np.abs(harness.fetch(kernel).RowData["Kernel"]).max(), 0)
        check = harness.fetch(simple.GraphPrediction(
            Input=source, Graph=graph[1], Signal=list(graph.Signal), Site=end))
        # The first steps have no past to be predicted from.
        measured, predicted = (np.array(check.RowData[name])[20:]
                               for name in ("Measured", "Predicted"))
        self.assertLess(np.nanstd(measured - predicted), np.nanstd(measured))
        simple.SaveData("curves.csv", response[1])
        self.assertIn(end, wells.rows("curves.csv")[0])

    def assert_writers_run(self, graph):
        simple.SaveData("edges.csv", graph[1])
        self.assertEqual([(row["source"], row["target"]) for row in wells.rows("edges.csv")],
                         wells.edges(graph))
        simple.SaveData("graph.vtp", graph[1])
        self.assertEqual(harness.fetch(simple.OpenDataFile("graph.vtp")).GetNumberOfCells(),
                         len(wells.edges(graph)))

    def test_nameless_points(self):
        self.run_all(nameless_wells(), len(wells.SITES), "Value")

    def test_a_probe(self):
        self.run_all(probe(), 16)

    def test_a_whole_mesh(self):
        self.run_all(whole_mesh(), 160)

    def test_composite_data(self):
        self.run_all(blocks(), 180)


class Numbers(unittest.TestCase):
    def test_they_stand_for_names(self):
        truth = {(NUMBERS[source], NUMBERS[target]) for source, target in wells.TRUTH}
        graph = wells.fit(nameless_wells())
        self.assertCountEqual(wells.edges(graph), truth)
        graph.ForbiddenEdges = ["0", "1"]
        self.assertIn(("0", "1"), truth - set(wells.edges(graph)))

    def test_geojson_has_them(self):
        sites = [{"site": site["site"], "longitude": int(site["x"]) / 1e5,
                  "latitude": int(site["y"]) / 1e5} for site in wells.SITES]
        graph = wells.fit(simple.PassArrays(
            Input=wells.read(wells.write("sites.csv", sites)), PointDataArrays=["Value"],
            FieldDataArrays=["Geographic"]))
        simple.SaveData("edges.geojson", graph[1])
        with open("edges.geojson", encoding="utf-8") as file:
            lines = [line["properties"] for line in json.load(file)["features"]]
        self.assertIn(("0", "1"), [(line["source"], line["target"]) for line in lines])


class Plume(unittest.TestCase):
    def test_only_points_that_it_reaches_get_edges_and_velocities(self):
        values = mesh.concentrations(rows=24, columns=24, steps=120)
        source = simple.OpenDataFile(mesh.write("plume", values))
        strength = values.max(axis=0).ravel() / values.max()
        unreached, reached = strength < 1e-4, strength > 1e-2
        self.assertGreater(unreached.sum(), 100)
        for method in ("Flat VAR", "Transport"):
            with self.subTest(method), harness.messages() as said:
                graph = wells.fit(source, Method=method, Replicates=0, **METHODS[method])
                local = harness.fetch(graph, 1)
                velocity = np.array(local.PointData["Velocity"])
                self.assertIn("is never reached by the tracer", said.GetOutput())
                self.assertFalse(velocity[unreached].any())
                for end in ("Source", "Target"):
                    self.assertFalse(unreached[local.CellData[end]].any())
                self.assertGreater((velocity[reached] @ mesh.VELOCITY > 0).mean(), 0.8)

    def test_kernels_that_do_not_settle_are_not_called_converged(self):
        with harness.messages() as said:
            summary = wells.summary(wells.fit(
                probe(), Method="Flat VAR", LocalLags=8, LocalPenalty=1e-7, Replicates=0))
        self.assertIn("did not converge", said.GetOutput())
        self.assertEqual(summary["Outcome"], "Iteration limit")


harness.main()
