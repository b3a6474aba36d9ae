# SPDX-License-Identifier: BSD-3-Clause
"""The script behind Utilities/demo. The argument is pvpython."""
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from paraview import simple
from vtkmodules.vtkImagingCore import vtkImageShrink3D
from vtkmodules.vtkIOImage import vtkPNGReader, vtkPNGWriter

import harness
import wells

FILES = [wells.FOLDER / "series.csv", wells.FOLDER / "sites.csv"]
RESULTS = {"global_graph.vtp", "local_graph.vtp", "global_edges.csv", "local_edges.csv",
           "site_results.csv", "map.gpkg", "graph.png", "response.png", "view.pvsm"}


def demo(*arguments):
    script = harness.ROOT / "Utilities" / "Scripts" / "demo.py"
    return subprocess.run([sys.argv[1], "--dr", "--", script, *arguments], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def halved(picture, name):
    reader, shrink, writer = vtkPNGReader(), vtkImageShrink3D(), vtkPNGWriter()
    reader.SetFileName(picture)
    shrink.SetInputConnection(reader.GetOutputPort())
    shrink.SetShrinkFactors(2, 2, 1)
    shrink.MeanOn()
    writer.SetInputConnection(shrink.GetOutputPort())
    writer.SetFileName(name)
    writer.Write()
    return name


class Demo(unittest.TestCase):
    def succeed(self, folder, *arguments):
        shutil.rmtree(folder, ignore_errors=True)
        done = demo(*arguments, "--output", folder)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertNotIn("ERR", done.stdout)
        self.assertEqual({path.name for path in Path(folder).iterdir()}, {*RESULTS, "report.html"})

    def test_the_simulated_aquifer(self):
        self.succeed("aquifer")
        edges = wells.rows("aquifer/local_edges.csv")
        sites = {site["site"]: site for site in wells.rows("aquifer/site_results.csv")}
        fast = sorted(edges, key=lambda edge: float(edge["Speed"]))[-len(edges) // 4:]
        cosines = []
        for edge in fast:
            source, target = sites[edge["source"]], sites[edge["target"]]
            arrow = np.array([float(target[axis]) - float(source[axis]) for axis in "xy"])
            flow = np.array([float(source[f"TrueVelocity:{axis}"]) for axis in (0, 1)])
            cosines.append(arrow @ flow / np.linalg.norm(arrow) / np.linalg.norm(flow))
        self.assertGreater(np.median(cosines), 0.9)
        harness.renew_manual(halved("aquifer/graph.png", "graph.png"), "DemoGraph.png")
        harness.renew_manual(halved("aquifer/response.png", "response.png"), "DemoResponse.png")

    def test_files_and_settings(self):
        self.succeed("my wells", *FILES, "numberofcomponents=3", "SourceSite=W05",
                     "Method=transport")
        edges = [(row["source"], row["target"]) for row in wells.rows("my wells/local_edges.csv")]
        self.assertCountEqual(edges, wells.TRUTH)
        harness.assert_matches_baseline(halved("my wells/graph.png", "WellsGraph.png"))
        harness.assert_matches_baseline(halved("my wells/response.png", "WellsResponse.png"))

        with harness.messages() as said:
            simple.LoadState("my wells/view.pvsm")
            simple.RenderAllViews()
        self.assertEqual(said.GetOutput(), "")
        self.assertCountEqual(wells.edges(simple.FindSource("Graphs")), wells.TRUTH)

    def test_the_page_of_a_plume_keeps_names_as_text(self) -> None:
        name = "<script>A & B</script>"
        files = [Path(f"plume_{table}.csv") for table in ("series", "sites")]
        for path in files:
            text = (harness.DATA / "Plume" / path.name.removeprefix("plume_")).read_text()
            path.write_text(text.replace("SUPPLY", name))
        self.succeed("plume", *files, "Limit=500")
        page = ElementTree.parse("plume/report.html").getroot()
        self.assertEqual([heading.text for heading in page.iter("h2")][:3],
                         ["Map", "Sources", "Forecast"])
        self.assertFalse([element for element in page.iter() if element.tag.endswith("script")
                          or {"src", "href"} & element.attrib.keys()])
        limit = next(row[1].text for row in page.iter("tr") if row[0].text == name)
        first, last = limit.strip(")").split("(")[1].split(" to ")
        self.assertTrue(first < "2025-01-20" < last, limit)
        # The map, and each of 19 wells as fitted and as forecast.
        self.assertEqual(len(page.findall(".//{*}svg")), 1 + 2 * 19)

    def test_a_record_without_transport(self):
        noise = np.random.default_rng(0).normal(size=(500, len(wells.SITES)))
        names = [site["site"] for site in wells.SITES]
        series = [{"time": time, **dict(zip(names, row))} for time, row in enumerate(noise)]
        self.succeed("noise", wells.write("noise.csv", series), FILES[1], "EdgePrice=200")
        self.assertEqual(wells.rows("noise/local_edges.csv"), [])

    def test_mistakes_are_named(self):
        shutil.copyfile(FILES[1], "site_results.csv")
        for arguments, cause in ((["absent.csv"], "no file absent.csv"),
                                 ([*FILES, "Netwrok=River"], "no property 'netwrok'"),
                                 ([*FILES, "Network=Sewer"], "one of General, River"),
                                 ([*FILES, "SourceSite=W99"], "W99"),
                                 ([FILES[0], "site_results.csv", "--output", "."], "overwrite")):
            with self.subTest(cause):
                done = demo(*arguments)
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(cause, done.stdout)
                self.assertNotIn("Traceback", done.stdout)
        self.assertEqual(wells.rows("site_results.csv"), wells.SITES)


harness.main()
