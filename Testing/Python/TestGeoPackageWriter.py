# SPDX-License-Identifier: BSD-3-Clause
"""The files are read with SQLite and by the standard's layout of a geometry, not with GDAL."""
import contextlib
import sqlite3
import struct
import unittest
from pathlib import Path

import numpy as np
from paraview import simple

import harness
import wells

POSITIONS = {site["site"]: (float(site["x"]), float(site["y"])) for site in wells.SITES}


def query(path: str, sql: str) -> list[dict]:
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(sql)]


def layer(path: str, name: str) -> list[dict]:
    return query(path, f"select * from {name}")


def systems(path: str) -> set[int]:
    return {row["srs_id"] for row in layer(path, "gpkg_geometry_columns")}


def points(blob: bytes) -> list[tuple[float, ...]]:
    """Of a point, or of lines with two points each."""
    shape = blob[8 + (32 if blob[3] & 14 else 0):]
    if shape[1] == 1:
        return [struct.unpack_from("<2d", shape, 5)]
    parts = struct.unpack_from("<I", shape, 5)[0]
    return [struct.unpack_from("<2d", shape, 18 + 41 * part + 16 * end)
            for part in range(parts) for end in (0, 1)]


def graph_of(sites: list[dict] = wells.SITES, **properties: str):
    reader = wells.read(wells.write(f"sites{len(simple.GetSources())}.csv", sites))
    simple.SetProperties(reader, **properties)
    return wells.fit(reader, Replicates=0, NumberOfComponents=3)


NAME = "Bérat'); drop table wells; --"
GRAPH = graph_of([{**site, "name": NAME, "fid": 7, "geom": "sand"} for site in wells.SITES],
                 CoordinateSystem="EPSG:25832", ValueUnit="mg/L")


class GeoPackage(unittest.TestCase):
    def test_wells_and_edges_with_their_units(self):
        simple.SaveData("graph.gpkg", GRAPH[1])
        self.assertEqual(query("graph.gpkg", "pragma application_id"),
                         [{"application_id": int.from_bytes(b"GPKG", "big")}])
        self.assertEqual(systems("graph.gpkg"), {25832})
        sites, edges = layer("graph.gpkg", "wells"), layer("graph.gpkg", "edges")
        self.assertEqual({row["site"]: points(row["geom"])[0] for row in sites}, POSITIONS)
        self.assertEqual({(row["name"], row["fid_2"], row["geom_2"]) for row in sites},
                         {(NAME, 7, "sand")})
        self.assertIn("Velocity:0 (m/hour)", sites[0])
        self.assertCountEqual([(row["source"], row["target"]) for row in edges], wells.TRUTH)
        for row in edges:
            ends = [POSITIONS[row["source"]], POSITIONS[row["target"]]]
            delay = float(wells.TRUTH[row["source"], row["target"]]["delay"])
            self.assertEqual(points(row["geom"]), ends)
            self.assertAlmostEqual(row["Length (m)"], np.hypot(*np.subtract(*ends)))
            self.assertAlmostEqual(row["Delay (hours)"], delay, delta=1)
            self.assertAlmostEqual(row["Speed (m/hour)"], row["Length (m)"] / row["Delay (hours)"])
            self.assertIsNone(row["DelayLower (hours)"])
        self.assertEqual([title for title in edges[0] if "(" not in title],
                         ["fid", "geom", "source", "target", "SourceId", "TargetId", "Gain",
                          "GainLower", "GainUpper", "Score", "Confidence", "Peclet", "Bridge"])

    def test_arrival_times_from_a_saved_graph(self):
        simple.SaveData("graph.vtp", GRAPH[1])
        spill = simple.GraphImpulseResponse(Input=simple.OpenDataFile("graph.vtp"),
                                            SourceSite="W05")
        simple.SaveData("spill.gpkg", spill)
        self.assertEqual(systems("spill.gpkg"), {25832})
        sites = layer("spill.gpkg", "wells")
        np.testing.assert_equal(np.array([row["ArrivalTime (hours)"] for row in sites], float),
                                np.array(harness.fetch(spill).PointData["ArrivalTime"]))
        self.assertLessEqual({"name", "Peak (mg/L)", "Exposure (mg/L * hours)"}, set(sites[0]))
        edges = layer("spill.gpkg", "edges")
        self.assertCountEqual([(row["source"], row["target"]) for row in edges], wells.TRUTH)
        self.assertGreater(min(row["Gain"] for row in edges), 0.1)

    def test_a_local_grid_has_no_system_until_the_writer_is_told_one(self):
        graph = graph_of()
        simple.SaveData("local.gpkg", graph[1])
        self.assertEqual(systems("local.gpkg"), {-1})
        self.assertIn("Length (map units)", layer("local.gpkg", "edges")[0])
        simple.SaveData("local.gpkg", graph[1], CoordinateSystem="2229")
        self.assertEqual(systems("local.gpkg"), {2229})
        self.assertIn("Length (ft)", layer("local.gpkg", "edges")[0])

    def test_degrees_across_the_180th_meridian(self):
        graph = graph_of([{"site": name, "longitude": (359.995 + x / 1e5) % 360 - 180,
                           "latitude": y / 1e5 - 17} for name, (x, y) in POSITIONS.items()])
        simple.SaveData("fiji.gpkg", graph[1])
        self.assertEqual(systems("fiji.gpkg"), {4326})
        np.testing.assert_allclose(points(layer("fiji.gpkg", "wells")[0]["geom"]),
                                   [(179.995, -16.9938)])
        lines = [np.array(points(row["geom"])) for row in layer("fiji.gpkg", "edges")]
        self.assertEqual({len(line) for line in lines}, {2, 4})
        self.assertLess(max(np.abs(line[::2] - line[1::2]).max() for line in lines), 0.01)

    def test_a_wrong_system_is_named_and_spares_the_older_file(self):
        Path("older.gpkg").write_text("older")
        Path("system.prj").write_text("+proj=utm +zone=32")
        for system, cause in (("EPSG:1", "no known system"), ("system.prj", "no known system"),
                              ("EPSG:4326", "is in degrees")):
            with harness.messages() as said:
                simple.SaveData("older.gpkg", GRAPH[1], CoordinateSystem=system)
            self.assertIn(cause, said.GetOutput())
            self.assertEqual(Path("older.gpkg").read_text(), "older")

    def test_a_system_that_is_stated_after_the_fit_reaches_the_graphs(self):
        reader = wells.read()
        graph = simple.MultiscaleGraph(Input=reader, Replicates=0)
        for code in (25832, 25833):
            graph.UpdatePipeline()
            reader.CoordinateSystem = f"EPSG:{code}"
            simple.SaveData("later.gpkg", graph[1])
            self.assertEqual(systems("later.gpkg"), {code})

    def test_the_reader_refuses_a_unit_that_the_system_contradicts(self):
        reader = wells.read()
        with harness.messages() as said:
            simple.SetProperties(reader, CoordinateSystem="EPSG:25832", LengthUnit="ft")
            self.assertEqual(harness.fetch(reader).GetNumberOfPoints(), 0)
        self.assertIn("lengths are in m", said.GetOutput())
        reader.CoordinateSystem = ""
        self.assertEqual(harness.fetch(reader).FieldData["LengthUnit"].GetValue(0), "ft")


harness.main()
