# SPDX-License-Identifier: BSD-3-Clause
"""A graph as a map for a report. Lengths and directions are measured in the pictures."""
import math
import unittest

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOImage import vtkTIFFWriter

import harness
import wells

METRES_PER_DEGREE = 2 * math.pi * 6371009 / 360
SIZE = [720, 420]


def degrees(x: float, y: float) -> tuple[float, float]:
    """The sample's metres, laid out at 60 degrees north, where a degree east is half as long."""
    return 10 + 2 * x / METRES_PER_DEGREE, 60 + y / METRES_PER_DEGREE


def record(name: str, sites: list[dict], **properties: str):
    reader = wells.read(wells.write(name, sites))
    simple.SetProperties(reader, **properties)
    return reader


NORTHERN = record("northern.csv", [
    {"site": site["site"], "name": f"Brønn ${site['site'][1:]}$" if site["site"] != "W13" else "",
     **dict(zip(("longitude", "latitude"), degrees(int(site["x"]), int(site["y"]))))}
    for site in wells.SITES])
NORTHERN_GRAPH = wells.fit(NORTHERN, NumberOfComponents=3, Replicates=0)
SCREENS = record("screens.csv", [
    {"site": site["site"], "x": 500000 + int(site["x"]), "y": 5700000 + int(site["y"]),
     "z": -30 - int(site["x"]) / 40} for site in wells.SITES], CoordinateSystem="EPSG:25832")
SCREENS_GRAPH = wells.fit(SCREENS, NumberOfComponents=3, Replicates=0)


def base_map(name: str, corner: tuple[float, float], pixel: tuple[float, float]):
    """A chequer of 160 by 100 pixels, placed by its upper left corner and opened by GDAL."""
    rows, columns = np.indices((100, 160)) // 20
    colours = np.where(((rows + columns) % 2)[..., None], [200, 225, 190], [235, 230, 205])
    image = vtkImageData()
    image.SetDimensions(160, 100, 1)
    image.GetPointData().SetScalars(numpy_to_vtk(colours.reshape(-1, 3).astype(np.uint8), deep=1))
    writer = vtkTIFFWriter()
    writer.SetFileName(f"{name}.tif")
    writer.SetInputData(image)
    writer.Write()
    np.savetxt(f"{name}.tfw", [pixel[0], 0, 0, -pixel[1], *corner])
    return simple.GDALRasterReader(FileName=[f"{name}.tif"])


class Map(unittest.TestCase):
    def setUp(self):
        self.view = simple.CreateRenderView(
            ViewSize=SIZE, OrientationAxesVisibility=0, CameraParallelProjection=1,
            UseColorPaletteForBackground=0, Background=[1, 1, 1])
        self.addCleanup(simple.Delete, self.view)
        colours = simple.GetColorTransferFunction("Delay (hours)")
        colours.AutomaticRescaleRangeMode = "Never"
        colours.RescaleTransferFunction(0, 40)

    def look(self, centre: tuple[float, float], height: float) -> None:
        simple.Render(self.view)
        self.view.CameraFocalPoint, self.view.CameraPosition = [*centre, 0], [*centre, 2 * height]
        self.view.CameraParallelScale = height / 2

    def look_north(self) -> None:
        self.look(degrees(560, 400), 1050 / METRES_PER_DEGREE)  # 2.5 m a pixel.

    def picture(self, name: str = "measured.png", **options) -> np.ndarray:
        simple.SaveScreenshot(name, self.view, **options)
        return harness.read_image(name)

    def bare(self, source, **properties):
        """Shows the source with neither names nor key, unless the properties ask for them."""
        display = simple.Show(source, self.view)
        simple.SetProperties(display, **{
            "NumberOfNames": 0, "ScaleBar": 0, "NorthArrow": "None", "ShowDate": 0, **properties})
        return display

    def extent(self, drawn: np.ndarray) -> np.ndarray:
        return np.ptp(np.argwhere(drawn), axis=0)[::-1] + 1

    def added(self, display, **properties) -> np.ndarray:
        """Where the picture gets dark when the properties are set."""
        before = self.picture()
        simple.SetProperties(display, **properties)
        return (before - self.picture()).min(axis=2) > 100

    def under(self, source, **properties) -> None:
        simple.SetProperties(simple.Show(source, self.view), MapScalars=0, **properties)

    def test_degrees_have_true_proportions(self):
        display = self.bare(NORTHERN, SiteSize=0.3)
        self.look_north()
        metres = np.ptp([[int(site[axis]) for axis in "xy"] for site in wells.SITES], axis=0)
        np.testing.assert_allclose(self.extent(self.picture().min(axis=2) < 200), metres / 2.5,
                                   atol=8)
        display.Visibility = 0
        simple.Render(self.view)
        self.assertTrue(self.view.GetActiveCamera().GetModelTransformMatrix().IsIdentity())

    def test_the_scale_bar_is_as_long_as_it_says(self):
        # Its label, 200 m, is in the baseline of the next test.
        display = self.bare(NORTHERN)
        self.look_north()
        longest_row = self.added(display, ScaleBar=1).sum(axis=1).max()
        self.assertAlmostEqual(longest_row, 200 / 2.5, delta=2)

    def test_names_a_key_and_a_base_map_in_degrees(self):
        pixel = np.subtract(degrees(10, 10), degrees(0, 0))
        self.under(base_map("degrees", degrees(-240, 900), pixel.tolist()),
                   Representation="Surface", Ambient=1, Diffuse=0)
        simple.Show(NORTHERN_GRAPH, self.view)
        display = simple.Show(NORTHERN_GRAPH[1], self.view)
        display.NameArray = "name"
        self.look_north()
        self.picture("MapInDegrees.png")
        harness.assert_matches_baseline("MapInDegrees.png")

    def test_a_base_map_does_not_hide_the_screens_beneath_it(self):
        self.under(base_map("metres", (499800, 5700900), (10, 10)))
        display = self.bare(SCREENS_GRAPH[1], InFront=0)
        self.look((500560, 5700400), 1050)
        self.assertGreater(self.picture().min(), 150)
        display.InFront = 1
        self.assertGreater((self.picture().min(axis=2) < 150).sum(), 2000)
        simple.SetProperties(display, NumberOfNames=32, ScaleBar=1, NorthArrow="Where Known")
        self.view.CameraViewUp = [-0.3, 1, 0]
        self.picture("MapOverScreens.png")
        harness.assert_matches_baseline("MapOverScreens.png")

    def test_global_arrows_cover_no_local_one(self):
        for graph, look in ((NORTHERN_GRAPH, self.look_north),
                            (SCREENS_GRAPH, lambda: self.look((500560, 5700400), 1050))):
            local = self.bare(graph[1])
            look()
            alone = self.picture()
            # Its rim blends with what lies beneath.
            drawn = alone.min(axis=2) < 200
            inside = np.all([np.roll(drawn, (i, j), (0, 1)) for i in (-1, 1) for j in (-1, 1)], 0)
            coarse = self.bare(graph[0])
            changed = np.abs(self.picture() - alone).max(axis=2) > harness.LEVELS
            self.assertGreater(changed.sum(), 2000)
            self.assertLess((changed & inside).sum(), 0.01 * inside.sum())
            local.Visibility = coarse.Visibility = 0

    def test_names_and_the_key_keep_off_the_legend(self):
        display = self.bare(NORTHERN_GRAPH[1])
        self.look(degrees(330, 400), 1050 / METRES_PER_DEGREE)
        display.SetScalarBarVisibility(self.view, True)
        legend = simple.GetScalarBar(display.LookupTable, self.view)
        simple.SetProperties(legend, WindowLocation="Upper Right Corner", ScalarBarLength=0.8,
                             TitleColor=[0, 0, 0], LabelColor=[0, 0, 0], Visibility=0)
        rows, columns = np.nonzero(self.added(legend, Visibility=1))
        written = self.added(display, NumberOfNames=32, NameArray="name", ScaleBar=1, ShowDate=1)
        self.assertGreater(written.sum(), 1000)
        self.assertFalse(written[rows.min():rows.max(), columns.min():columns.max()].any())
        self.picture("MapWithLegend.png", ImageResolution=[2 * SIZE[0], 2 * SIZE[1]])
        harness.assert_matches_baseline("MapWithLegend.png")

    def test_north_is_shown_only_where_it_is_known_and_seen_from_above(self):
        display = self.bare(wells.read())
        self.look((660, 400), 1050)
        self.assertFalse(self.added(display, NorthArrow="Where Known").any())
        self.assertTrue(self.added(display, NorthArrow="Along Y").any())
        display.NorthArrow = "None"
        self.view.GetActiveCamera().Elevation(-30)
        self.assertFalse(self.added(display, NorthArrow="Along Y", ScaleBar=1).any())

    def test_each_map_says_its_time(self):
        def date(source, time=0):
            source.UpdatePipeline(time)
            fields = source.GetClientSideObject().GetOutputDataObject(0).GetFieldData()
            return fields.GetAbstractArray("Date").GetValue(0)

        spill = simple.GraphImpulseResponse(Input=NORTHERN_GRAPH[1], Horizon=40)
        self.assertEqual(date(wells.read(), 30), "2024-03-02 06:00")
        self.assertEqual(date(spill, 30), "30 hours after the release")
        self.assertEqual(date(wells.fit(TimeWindow=[48, 960], Replicates=0)),
                         "2024-03-03 to 2024-04-10")
        self.assertEqual(harness.fetch(spill).PointData["name"].GetValue(0), "Brønn $01$")


harness.main()
