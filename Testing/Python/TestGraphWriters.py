# SPDX-License-Identifier: BSD-3-Clause
import json
import unittest
from pathlib import Path

import numpy as np
from paraview import simple

import harness
import wells

NAMES = {"W01": "=1+1", "W02": 'Mas "Rouge", sud', "W03": "007", "W04": "Bérat", "W05": "@home"}


def awkward_graph():
    """The wells in longitude and latitude, under names that a spreadsheet would mistake."""
    sites = [{"site": NAMES.get(site["site"], site["site"]), "latitude": 44 + int(site["y"]) / 1e5,
              "longitude": 1 + int(site["x"]) / 1e5} for site in wells.SITES]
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
        self.assertEqual(list(rows[0]), ["source", "target", *arrays.keys()])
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
        self.assertEqual([row["target"] for row in rows], [row["Target"] for row in rows])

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

    def test_plane_coordinates_are_refused(self):
        with harness.messages() as said:
            simple.SaveData("plane.geojson", simple.OutputPort(wells.fit(), 1))
        self.assertIn("needs longitude and latitude", said.GetOutput())
        self.assertFalse(Path("plane.geojson").exists())


harness.main()
