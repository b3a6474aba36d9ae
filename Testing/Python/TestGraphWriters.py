# SPDX-License-Identifier: BSD-3-Clause
import contextlib
import csv
import json
import os
import resource
import signal
import sqlite3
import unittest
from pathlib import Path

import numpy as np
from paraview import simple

import chain
import harness
import wells

NAMES = {"W01": "=1+1", "W02": 'Mas "Rouge", sud', "W03": "007", "W04": "Bérat", "W05": "@home"}


def awkward_graph(east=lambda degrees: 1 + degrees):
    """The wells in longitude and latitude, under names that a spreadsheet would mistake."""
    sites = [{"site": NAMES.get(site["site"], site["site"]), "latitude": 44 + int(site["y"]) / 1e5,
              "longitude": east(int(site["x"]) / 1e5)} for site in wells.SITES]
    series = [{NAMES.get(name, name): value for name, value in row.items()}
              for row in wells.rows(wells.FOLDER / "series.csv")]
    source = wells.read(wells.write("sites.csv", sites), wells.write("series.csv", series))
    return wells.fit(source, Replicates=0, NumberOfComponents=3)


GRAPH = awkward_graph()
LOCAL = simple.OutputPort(GRAPH, 1)


class Tables(unittest.TestCase):
    def test_edges_have_names_and_every_array(self):
        simple.SaveData("edges.csv", LOCAL)
        rows, arrays = wells.rows("edges.csv"), harness.fetch(GRAPH, 1).CellData
        self.assertEqual(list(rows[0]),
                         ["source", "target", "SourceId", "TargetId", *arrays.keys()[2:],
                          "TimeUnit", "LengthUnit"])
        self.assertEqual({(row["TimeUnit"], row["LengthUnit"]) for row in rows}, {("hours", "m")})
        self.assertEqual([(row["source"].lstrip("'"), row["target"]) for row in rows],
                         wells.edges(GRAPH))
        np.testing.assert_allclose([float(row["Delay"]) for row in rows], arrays["Delay"], 1e-14)
        self.assertEqual({row["Confidence"] for row in rows}, {""})

    def test_names_stay_text(self):
        simple.SaveData("wells.csv", LOCAL, Rows="Sites")
        rows = wells.rows("wells.csv")
        self.assertEqual([row["site"] for row in rows[:5]],
                         ["'=1+1", 'Mas "Rouge", sud', "007", "Bérat", "'@home"])
        self.assertIn(b'\n"007",1.0036,44.0066,', Path("wells.csv").read_bytes())
        self.assertIn("Velocity:1", rows[0])

    def test_components_go_by_number(self):
        simple.SaveData("global.csv", GRAPH)
        rows = wells.rows("global.csv")
        self.assertTrue(rows)
        self.assertEqual([row["target"] for row in rows], [row["TargetId"] for row in rows])

    def test_results_keep_names_as_text(self):
        response = simple.GraphImpulseResponse(Input=LOCAL, SourceSite="=1+1", Horizon=30)
        escaped = ["'=1+1", 'Mas "Rouge", sud', "007", "Bérat", "'@home"]
        simple.SaveData("curves.csv", response[1])
        rows = wells.rows("curves.csv")
        self.assertEqual(list(rows[0])[:6], ["Time", *escaped])
        np.testing.assert_allclose([float(row["007"]) for row in rows],
                                   harness.fetch(response, 1).RowData["007"], 1e-14)
        simple.SaveData("map.csv", response[0])
        rows = wells.rows("map.csv")
        self.assertEqual([row["Site"] for row in rows[:5]], escaped)
        self.assertEqual(float(rows[2]["Points:1"]), 44.0066)
        simple.SaveData("curves.tsv", response[1])
        with open("curves.tsv", newline="", encoding="utf-8") as file:
            self.assertEqual(next(csv.reader(file, delimiter="\t"))[1:6], escaped)

    def test_titles_take_units_on_request(self):
        record = wells.read()
        record.ValueUnit = "mg/L"
        graph = wells.fit(record, Replicates=0)
        for table, titles in (
                (simple.GraphImpulseResponse(Input=graph[1])[1], ["Time (hours)", "W01 (mg/L)"]),
                (simple.GraphEdgeKernel(Input=graph[1]), ["Time (hours)", "Kernel"]),
                (simple.GraphPrediction(Input=record, Graph=graph[1]),
                 ["Time (hours)", "Measured (mg/L)"]),
                (graph[2], ["Time (hours)", "Component 0"])):
            simple.SaveData("units.csv", table, UnitsInTitles=1)
            self.assertEqual(list(wells.rows("units.csv")[0])[:2], titles)

    def test_every_table_of_the_plugin_has_our_writer(self):
        for table in (GRAPH[2], GRAPH[3], GRAPH[4], simple.GraphEdgeKernel(Input=LOCAL),
                      simple.GraphPrediction(Input=GRAPH.Input, Graph=LOCAL),
                      simple.TracerSimulator(NumberOfSites=4, NumberOfSteps=50)[2]):
            self.assertEqual(simple.CreateWriter("a.csv", table).GetXMLName(), "CSVResultWriter")

    def test_a_database_takes_the_titles(self):
        graph = wells.fit(Replicates=0)
        clashing = simple.Calculator(Input=graph[1], ResultArrayName="X", Function="coordsX")
        for source, settings in ((graph[1], {}), (clashing, {"Rows": "Sites"})):
            simple.SaveData("table.csv", source, **settings)
            titles = list(wells.rows("table.csv")[0])
            columns = ", ".join(f'"{title}"' for title in titles)
            sqlite3.connect(":memory:").execute(f"CREATE TABLE it ({columns})")
        self.assertLessEqual({"x", "X_2"}, set(titles))

    def test_other_data_keeps_the_usual_writer(self):
        simple.SaveData("sphere.csv", simple.Sphere())
        self.assertIn("Normals:0", wells.rows("sphere.csv")[0])

    def test_a_missing_folder_is_named(self):
        with harness.messages() as said:
            simple.SaveData("absent/edges.csv", LOCAL)
        self.assertIn("Cannot write 'absent/edges.csv'", said.GetOutput())


class Models(unittest.TestCase):
    def test_a_graph_is_saved_in_a_form_that_every_paraview_reads(self):
        simple.SaveData("graph.vtp", LOCAL)
        self.assertNotIn(b"AppendedData", Path("graph.vtp").read_bytes())
        np.testing.assert_array_equal(
            harness.fetch(simple.OpenDataFile("graph.vtp")).CellData["Gain"],
            harness.fetch(GRAPH, 1).CellData["Gain"])

    def test_names_of_arrays_stay_text(self):
        title = 'depth "µm" <a & b>'
        sites = [{**site, title: 7} for site in wells.SITES]
        simple.SaveData("marked.vtp", wells.fit(wells.read(wells.write("marked.csv", sites)))[1])
        self.assertIn(title, harness.fetch(simple.OpenDataFile("marked.vtp")).PointData.keys())

    def test_so_are_graphs_without_edges_or_points(self):
        graph = wells.fit(Method="Flat VAR", LocalLags=5, LocalPenalty=1e3, Replicates=0)
        for port in (0, 1):
            self.assertEqual(harness.fetch(graph, port).GetNumberOfCells(), 0)
            simple.SaveData("empty.vtp", simple.OutputPort(graph, port))
            self.assertNotIn(b"AppendedData", Path("empty.vtp").read_bytes())


class GeoJSON(unittest.TestCase):
    def test_lines_run_from_source_to_target(self):
        simple.SaveData("edges.geojson", LOCAL)
        features = json.loads(Path("edges.geojson").read_bytes())["features"]
        ends = [(line["properties"]["source"], line["properties"]["target"]) for line in features]
        self.assertEqual(ends, wells.edges(GRAPH))
        line = features[ends.index(("007", "Bérat"))]
        self.assertEqual(line["geometry"]["type"], "LineString")
        np.testing.assert_allclose(line["geometry"]["coordinates"],
                                   [[1.0036, 44.0066], [1.0052, 44.0056]])
        self.assertAlmostEqual(line["properties"]["Delay"], 5, delta=0.25)
        self.assertIsNone(line["properties"]["Confidence"])

    def test_a_network_across_a_seam_stays_whole(self):
        for meridian, west in ((180, -180), (0, 0)):
            with self.subTest(meridian):
                graph = awkward_graph(lambda east: (meridian - 0.004 + east - west) % 360 + west)
                self.assertEqual(wells.edges(graph), wells.edges(GRAPH))
                for shown in (graph.Input, graph, graph[1],
                              simple.GraphImpulseResponse(Input=graph[1], Horizon=9)):
                    self.assertLess(np.ptp(harness.fetch(shown, shown.Port).Points[:, 0]), 0.02)
                simple.SaveData("wells.csv", graph[1], Rows="Sites")
                self.assertAlmostEqual(float(wells.rows("wells.csv")[3]["longitude"]),
                                       0.0012 - meridian)

    def test_lines_are_cut_at_the_antimeridian(self):
        graph = awkward_graph(lambda east: (359.996 + east) % 360 - 180)
        simple.SaveData("cut.geojson", graph[1])
        features = json.loads(Path("cut.geojson").read_bytes())["features"]
        lines = [feature["geometry"] for feature in features]
        cut = lines[wells.edges(graph).index(("007", "Bérat"))]
        self.assertEqual(cut["type"], "MultiLineString")
        np.testing.assert_allclose(cut["coordinates"], [[[179.9996, 44.0066], [180, 44.00635]],
                                                        [[-180, 44.00635], [-179.9988, 44.0056]]],
                                   rtol=1e-12)
        for line in lines:
            longitudes = np.reshape(line["coordinates"], (-1, 2, 2))[..., 0]
            self.assertLess(np.ptp(longitudes, axis=1).max(), 0.02)

    def test_plane_coordinates_are_refused(self):
        with harness.messages() as said:
            simple.SaveData("plane.geojson", simple.OutputPort(wells.fit(), 1))
        self.assertIn("needs longitude and latitude", said.GetOutput())
        self.assertFalse(Path("plane.geojson").exists())


@contextlib.contextmanager
def full_disk():
    """No file can grow beyond 100 bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


class OlderFiles(unittest.TestCase):
    def setUp(self):
        self.folder, self.graph = chain.new_folder(), awkward_graph()
        response = simple.GraphImpulseResponse(Input=self.graph[1], Horizon=30)
        moved = simple.Transform(Input=self.graph[1])
        self.saves = {"edges.gpkg": self.graph[1],
                      "edges.csv": self.graph[1], "edges.geojson": self.graph[1],
                      "local.vtp": self.graph[1], "global.vtp": self.graph[0], "moved.vtp": moved,
                      "latent.csv": self.graph[2], "curves.csv": response[1],
                      "map.csv": response[0]}
        for name, source in self.saves.items():
            simple.SaveData(str(self.folder / name), source)
        self.before = self.contents()

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def assert_refused(self, cause, trouble=contextlib.nullcontext):
        for name, source in self.saves.items():
            with self.subTest(name):
                with harness.messages() as said, trouble():
                    simple.SaveData(str(self.folder / name), source)
                self.assertRegex(said.GetOutput(), cause)
                self.assertEqual(self.contents(), self.before)

    def test_a_full_disk_leaves_them_whole(self):
        self.assert_refused("Cannot write .*: File too large", full_disk)

    def test_a_failed_fit_leaves_them_whole(self):
        self.graph.NumberOfComponents = -1
        self.assert_refused("The input is empty")

    def test_a_save_keeps_links_and_permissions(self):
        target, link = self.folder / "edges.csv", self.folder / "link.csv"
        target.write_text("older")
        target.chmod(0o640)
        link.symlink_to(target.name)
        simple.SaveData(str(link), self.graph[1])
        self.assertTrue(link.is_symlink())
        self.assertEqual(target.read_bytes(), self.before[target.name])
        self.assertEqual(target.stat().st_mode & 0o777, 0o640)

    def test_a_pipe_stays_a_pipe(self):
        pipe = self.folder / "pipe.csv"
        os.mkfifo(pipe)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as end:
            simple.SaveData(str(pipe), self.graph[1])
            self.assertEqual(end.read(), self.before["edges.csv"])


harness.main()
