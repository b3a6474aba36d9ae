# SPDX-License-Identifier: BSD-3-Clause
"""The reader as a script uses it. Testing/Filters/Tables has the formats."""
import os
import struct
import unittest

import numpy as np
from paraview import servermanager, simple

import chain
import harness
import wells

SITES = "site,longitude,latitude,head\nSüd,8,50,12.5\n007,9,51,11\n"
SERIES = "time,007,Süd,rain\n2024-03-01 06:00,1,2,9\n2024-03-01 06:15,,4,8\n"


def classic_netcdf(variables: dict[str, list[float]]) -> bytes:
    """A file whose variables run along "time", if they have one value, or else "reach"."""
    def words(*numbers: int) -> bytes:
        return struct.pack(f">{len(numbers)}i", *numbers)

    def name(text: str) -> bytes:
        return words(len(text)) + text.encode() + bytes(-len(text) % 4)

    head = b"CDF\1" + words(0, 10, 2) + name("time") + words(1) + name("reach") + words(2)
    head += words(0, 0, 11, len(variables))
    body, start = b"", 512
    for text, values in variables.items():
        head += name(text) + words(1, len(values) - 1, 0, 0, 6, 8 * len(values), start + len(body))
        body += struct.pack(f">{len(values)}d", *values)
    return head.ljust(start, b"\0") + body


class Reader(unittest.TestCase):
    def setUp(self):
        self.folder = chain.new_folder()
        self.sites = self.write("sites.csv", SITES)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return str(self.folder / name)

    def open(self, text=SERIES, **properties):
        return simple.StationSeriesReader(FileName=self.write("series.csv", text), **properties)

    def test_output(self):
        reader = self.open(ForcingColumns=["rain"])
        reader.UpdatePipelineInformation()
        self.assertEqual(list(reader.TimestepValues), [0, 0.25])
        self.assertIn("Steps: 2 of 0.25 hours", reader.GetPropertyValue("Report"))
        reader.UpdatePipeline(0.2)
        output = reader.GetClientSideObject().GetOutput()
        points, fields = output.GetPointData(), output.GetFieldData()
        self.assertEqual(output.GetNumberOfVerts(), 2)
        self.assertEqual(output.GetPoint(1), (9, 51, 0))
        self.assertEqual(harness.texts(points.GetAbstractArray("Site")), ["Süd", "007"])
        np.testing.assert_array_equal(points.GetScalars(), [4, np.nan])
        np.testing.assert_array_equal(points.GetArray("head"), [12.5, 11])
        self.assertEqual({name: fields.GetAbstractArray(name).GetValue(0)
                          for name in ("TimeUnit", "TimeOrigin", "Geographic", "Forcing")},
                         {"TimeUnit": "hours", "TimeOrigin": "2024-03-01T06:00:00",
                          "Geographic": 1, "Forcing": 8})

    def test_naming_the_sites_file_does_not_parse_again(self):
        reader, parses = simple.StationSeriesReader(), []
        algorithm = reader.GetClientSideObject()
        algorithm.AddObserver("ProgressEvent", lambda *_: parses.append(1))
        reader.FileName = self.write("series.csv", SERIES)
        reader.UpdatePipelineInformation()
        self.assertTrue(parses)
        parses.clear()
        reader.SitesFile = self.sites
        reader.UpdatePipelineInformation()
        self.assertFalse(parses)

    def test_messages_wait_for_the_data_and_come_once(self):
        elsewhere = self.folder / "elsewhere"
        elsewhere.mkdir()
        with harness.messages() as window:
            reader = simple.StationSeriesReader(FileName=self.write("elsewhere/a.csv", SERIES))
            reader.UpdatePipelineInformation()
            reader.SitesFile = self.sites
            reader.UpdatePipelineInformation()
            self.assertEqual(window.GetOutput(), "")
            reader.UpdatePipeline(0)
            reader.UpdatePipeline(0.25)
        self.assertEqual(window.GetOutput().count('"rain"'), 1)

    def test_an_ambiguity_names_its_property_and_reads_once_that_is_set(self):
        reader = self.open("time,007,Süd\n01/04/2015,1,2\n02/04/2015,3,4\n")
        with harness.messages() as window:
            self.assertEqual(harness.fetch(reader).GetNumberOfPoints(), 0)
        self.assertIn("Set TimeFormat to Day First", window.GetOutput())
        reader.TimeFormat = "Day First"
        np.testing.assert_array_equal(harness.fetch(reader).PointData["Value"], [2, 1])

    def test_a_missing_file_is_named(self):
        for files in ({"FileName": "absent.csv"},
                      {"FileName": self.write("a.csv", SERIES), "SitesFile": "absent.csv"}):
            with harness.messages() as window:
                simple.StationSeriesReader(**files).UpdatePipeline()
            self.assertIn("absent.csv: The file does not exist", window.GetOutput())

    def test_a_changed_file_reloads(self):
        reader = self.open(ForcingColumns=["rain"])
        reader.UpdatePipeline()
        os.utime(self.write("series.csv", SERIES.replace(",1,2,", ",5,6,")), (1, 1))
        simple.ReloadFiles(reader)
        np.testing.assert_array_equal(harness.fetch(reader).PointData["Value"], [6, 5])

    def test_file_open_knows_series_from_other_tables(self):
        files = [self.write(f"{name}.csv", f"date,level\n2024-01-01,{level}\n")
                 for name, level in (("007", 1), ("Süd", 2))]
        factory = servermanager.vtkSMProxyManager.GetProxyManager().GetReaderFactory()
        factory.UpdateAvailableReaders()
        for path, expected in ((files[0], True), (self.sites, False)):
            offered = factory.GetReaders(path, servermanager.ActiveConnection.Session)
            self.assertEqual(offered.GetIndex("StationSeriesReader") >= 0, expected)
        reader = simple.StationSeriesReader(FileName=files)
        np.testing.assert_array_equal(harness.fetch(reader).PointData["Value"], [2, 1])

    def test_open_data_file_takes_what_models_write(self) -> None:
        self.write("sites.csv", "site,x,y\n1 4 5,0,0\n1 4 10,1,0\n")
        printout = self.write("MODEL.OBS", "  STEP   TIME    CELLS\n" + " " * 18
                              + "1  4  5    1  4 10\n     1    2.5    7.0    8.0\n")
        unnamed = [self.folder / name for name in ("output", "2024.FLOW_DOMAIN1")]
        for path in unnamed:
            path.write_bytes(classic_netcdf(
                {"time": [0], "x": [0, 1], "y": [0, 0], "flow": [7, 8]}))
        for path in (printout, *unnamed):
            reader = simple.OpenDataFile(str(path))
            self.assertEqual(reader.GetXMLName(), "StationSeriesReader")
            np.testing.assert_array_equal(harness.fetch(reader).PointData["Value"], [7, 8])

    def test_an_injection_log_reaches_the_fit(self):
        log = self.write("log.csv", "site,time,mass\nNowhere,3,1\n")
        with harness.messages() as window:
            wells.fit(chain.read(chain.series()), InjectionLog=log).UpdatePipeline()
        self.assertIn("Nowhere", window.GetOutput())


if __name__ == "__main__":
    harness.main()
