# SPDX-License-Identifier: BSD-3-Clause
"""Sources, forecasts, breakthroughs and flow against the truth of the two field samples."""
import unittest
from pathlib import Path
from typing import Any, Callable

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

import harness
import wells

PLUME, TEST = harness.DATA / "Plume", harness.DATA / "TracerTest"
LEAK, ORIGIN = np.array([2000, 1000]), np.datetime64("2014-01-01")


def read(folder: Path, series: Any = None) -> Any:
    return wells.read(folder / "sites.csv", series or folder / "series.csv")


def day(date: Any) -> Any:
    return (np.array(date, dtype="datetime64[D]") - ORIGIN).astype(float)


def by_site(arrays: Any, name: str) -> dict[str, Any]:
    values = arrays[name]
    listed = values if isinstance(values, np.ndarray) else harness.texts(values)
    return dict(zip(harness.texts(arrays["Site"]), listed))


def truth(scenario: str) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    rows = wells.rows(PLUME / f"truth_{scenario}.csv")
    return day([row["date"] for row in rows]), {
        site: np.array([float(row[site]) for row in rows]) for site in list(rows[0])[1:]}


def map_view() -> Any:
    view = simple.CreateRenderView(ViewSize=[720, 420], OrientationAxesVisibility=0,
                                   UseColorPaletteForBackground=0, Background=[1, 1, 1])
    simple.Render(view)
    view.CameraFocalPoint, view.CameraPosition = [2330, 1150, 0], [2330, 1150, 1250]
    return view


class Case(unittest.TestCase):
    def refused(self, cause: str, make: Callable[[], Any]) -> Any:
        with harness.messages() as said:
            proxy = make()
            proxy.UpdatePipeline()
        self.assertIn(cause, said.GetOutput())
        information = proxy.GetDataInformation()
        self.assertEqual(information.GetNumberOfPoints() + information.GetNumberOfRows(), 0)
        return proxy

    def picture(self, name: str, view: Any) -> None:
        simple.SaveScreenshot(name, view)
        simple.Delete(view)
        harness.assert_matches_baseline(name)

    def chart(self, name: str, table: Any, x: str, titles: list[str], dots: str,
              lines: list[str]) -> None:
        view = simple.CreateXYPlotView(ViewSize=[720, 420], BottomAxisTitle=titles[0],
                                       LeftAxisTitle=titles[1], LegendLocation="TopLeft")
        simple.Show(table, view, UseIndexForXAxis=0, XArrayName=x, SeriesVisibility=[dots, *lines],
                    SeriesLineStyle=[dots, "0"], SeriesMarkerStyle=[dots, "4"])
        self.picture(name, view)


class Plume(Case):
    def setUp(self) -> None:
        simple.ResetSession()
        self.record = read(PLUME)
        self.graph = wells.fit(self.record)

    def forecast(self, **properties: Any) -> Any:
        inputs = {"Input": self.record, "Graph": self.graph[1], "Duration": 7305, "Limit": 500}
        return simple.GraphForecast(**inputs | properties)

    def test_the_leak_is_placed_and_dated(self) -> None:
        sources = simple.GraphSources(Input=self.graph[1])
        found = harness.fetch(sources)
        arrays = found.PointData
        self.assertEqual(harness.texts(arrays["Kind"]), ["Inferred"])
        self.assertLess(np.linalg.norm(found.Points[0, :2] - LEAK), arrays["PositionRadius"][0])
        self.assertLess(arrays["PositionRadius"][0], 860 / 4)  # Of the plume's length.
        first, last = (arrays[f"StartDate{end}"].GetValue(0) for end in ("Lower", "Upper"))
        self.assertTrue(first < "2015-06-01" < last, (first, last))
        # The water takes four days a metre, and the first well blurs the start over a year.
        self.assertLess(day(last) - day(first), 2 * 4 * arrays["PositionRadius"][0] + 365)
        self.assertEqual(list(harness.fetch(sources, 1).RowData.keys()), ["Time", "Source 1"])
        view = map_view()
        for shown in (self.graph[1], sources):
            simple.Show(shown, view, Representation="Graph Arrows")
        self.picture("PlumeSources.png", view)

    def test_both_futures_lie_in_their_bands(self) -> None:
        for scenario, tolerance in (("Continue", 0.1), ("Stop", 0.25)):
            table = harness.fetch(self.forecast(Scenario=scenario), 1).RowData
            days, curves = truth(scenario.lower())
            true = np.array(list(curves.values()))
            got, lower, upper = (
                np.array([np.interp(days, table["Time"], table[site + end]) for site in curves])
                for end in ("", " (lower)", " (upper)"))
            self.assertLess(np.linalg.norm(got - true) / np.linalg.norm(true - 20), tolerance)
            self.assertGreater(((lower <= true) & (true <= upper))[true > 100].mean(), 0.8)
            self.assertGreaterEqual(lower.min(), 0)

    def test_the_limit_gets_a_date_and_the_map_moves(self) -> None:
        forecast = self.forecast(Scenario="Stop")
        arrays = harness.fetch(forecast).PointData
        first, last = (by_site(arrays, f"LimitDate{end}") for end in ("Lower", "Upper"))
        self.assertTrue("2024-01" < first["SUPPLY"] < "2025-01-20" < last["SUPPLY"] < "2027")
        self.assertEqual(first["MW01"], "")
        table = harness.fetch(forecast, 1).RowData
        np.testing.assert_allclose(forecast.TimestepValues, table["Time"])
        forecast.UpdatePipeline(table["Time"][50])
        self.assertEqual(forecast.PointData["Forecast"].GetRange()[1],
                         max(table[site][50] for site in first))
        view = simple.CreateXYPlotView(ViewSize=[720, 420])
        simple.Show(forecast[1], view)
        self.picture("PlumeForecast.png", view)

    def test_a_record_that_starts_later_gives_the_same_dates(self) -> None:
        late = read(PLUME, wells.write("late.csv", wells.rows(PLUME / "series.csv")[20:]))
        dates = [day(by_site(harness.fetch(self.forecast(Input=record)).PointData,
                             "LimitDate")["SUPPLY"]) for record in (self.record, late)]
        self.assertAlmostEqual(*dates, delta=10)

    def test_streamlines_follow_the_true_flow(self) -> None:
        flow = simple.GraphFlowField(Input=self.graph[1])
        arrays = harness.fetch(flow).PointData
        sure = arrays["Support"] > 0.7
        self.assertTrue(0.02 < sure.mean() < 0.6, sure.mean())
        velocity = np.asarray(arrays["Velocity"])[sure, :2] @ [1, 1j]
        self.assertLess(np.median(abs(velocity / (0.25 * np.exp(1j * np.radians(20))) - 1)), 0.2)
        lines = simple.StreamTracer(Input=flow, SeedType="Line", MaximumStreamlineLength=2000)
        simple.SetProperties(lines.SeedType, Point1=[2400, 900, 0], Point2=[2250, 1380, 0],
                             Resolution=12)
        view = map_view()
        display = simple.Show(flow, view, Representation="Surface", Position=[0, 0, -5])
        display.LookupTable.RGBPoints = [0, 1, 1, 1, 1, 0.3, 0.6, 0.8]
        display.LookupTable.ColorSpace = "RGB"
        simple.Show(lines, view, ColorArrayName=["POINTS", ""], DiffuseColor=[0.1] * 3)
        simple.Show(self.record, view, ColorArrayName=["POINTS", ""], DiffuseColor=[0.8, 0.3, 0],
                    Representation="Surface", PointSize=7)
        self.picture("PlumeFlow.png", view)

    def spill(self, **properties: Any) -> Any:
        return simple.GraphImpulseResponse(**{
            "Input": self.graph[1], "ImpulseAt": "Point", "SourcePoint": [2150, 1080, 0],
            "Release": "Concentration", "ReleaseSize": 1000, "ReleaseLength": 180} | properties)

    def test_a_point_at_a_well_is_that_well(self) -> None:
        place = harness.fetch(self.graph, 1).Points[5].tolist()
        for release in ("Impulse", "Concentration"):
            at_point, at_site = (
                harness.fetch(self.spill(Release=release, Horizon=60, **where), 1).RowData
                for where in ({"SourcePoint": place}, {"ImpulseAt": "Site", "SourceSite": "MW06"}))
            self.assertAlmostEqual(at_point["Point"][0], 1000, delta=0.01)
            self.assertGreater(at_point["MW12"].max(), 10)
            for name in ("MW12", "MW12 (upper)"):
                np.testing.assert_allclose(at_point[name], at_site[name], atol=0.01)
        self.refused("outside the flow field", lambda: self.spill(SourcePoint=[0, 0, 0]))
        self.refused("no discharge", lambda: self.spill(Release="Mass"))
        upstream = self.spill(Direction="Upstream")
        self.refused("Downstream", lambda: simple.GraphPlume(Input=upstream))

    def test_the_plume_moves_with_the_water(self) -> None:
        def at(time: float, **properties: Any) -> tuple[Any, np.ndarray, complex]:
            plume = simple.GraphPlume(Input=self.spill(**properties))
            plume.UpdatePipeline(time)
            image = plume.GetClientSideObject().GetOutputDataObject(0)
            rise = vtk_to_numpy(image.GetPointData().GetArray("Response"))
            places = np.array([complex(*image.GetPoint(i)[:2]) for i in range(len(rise))])
            return plume, rise.copy(), rise @ places / rise.sum()

        plume, rise, centre = at(1000)
        travelled = 0.25 * (1000 - 90) * np.exp(1j * np.radians(20))
        self.assertLess(abs(centre - (2150 + 1080j) - travelled), 0.2 * abs(travelled))
        np.testing.assert_allclose(at(2000, Retardation=2, ReleaseLength=360)[1], rise, atol=1e-3)
        self.assertAlmostEqual(at(1000, HalfLife=910)[1].sum() / rise.sum(), 0.5, delta=0.03)
        view = map_view()
        simple.GetAnimationScene().AnimationTime = view.ViewTime = 1000
        display = simple.Show(plume, view, Representation="Surface", Position=[0, 0, -5],
                              Ambient=1, Diffuse=0)
        display.LookupTable.RGBPoints = [0, 1, 1, 1, rise.max(), 0.8, 0.2, 0]
        display.LookupTable.ColorSpace = "RGB"
        simple.Show(self.record, view, ColorArrayName=["POINTS", ""], DiffuseColor=[0.1] * 3,
                    Representation="Surface", PointSize=7)
        self.picture("PlumeSpill.png", view)

    def test_all_curves_are_checked_at_once(self) -> None:
        check = simple.GraphPrediction(Input=self.record, Graph=self.graph[1], Site="MW09")
        samples, misfits = (harness.fetch(check, port).RowData for port in (1, 2))
        rows = wells.rows(PLUME / "series.csv")
        own = np.array(harness.texts(samples["Site"])) == "MW09"
        np.testing.assert_allclose(samples["Measured"][own], [float(row["MW09"]) for row in rows])
        errors = (samples["Predicted"] - samples["Measured"])[own]
        self.assertAlmostEqual(by_site(misfits, "Misfit")["MW09"], np.sqrt(np.mean(errors ** 2)))
        self.assertGreater(by_site(misfits, "Efficiency")["MW09"], 0.98)
        self.assertGreaterEqual(samples["Predicted"].min(), 0)
        self.chart("PlumeFit.png", check, "Time", ["Days", "Chloride (mg/L)"], "Measured",
                   ["Predicted"])

    def test_either_graph_a_saved_one_and_a_state_file_agree(self) -> None:
        def make(graph: Any) -> list[Any]:
            return [simple.GraphSources(registrationName="0", Input=graph),
                    simple.GraphFlowField(registrationName="1", Input=graph),
                    simple.GraphBreakthroughs(registrationName="2", Input=graph),
                    self.forecast(registrationName="3", Graph=graph, Scenario="Stop")]

        def numbers(filters: list[Any]) -> np.ndarray:
            sources, flow, table, forecast = map(harness.fetch, filters)
            return np.concatenate([
                sources.PointData["StartTime"], flow.PointData["Support"],
                table.RowData["DelayUpper"], forecast.PointData["ClearTimeUpper"],
                day(harness.texts(sources.PointData["StartDate"]))])

        expected = numbers(make(self.graph[1]))
        simple.SaveState("answers.pvsm")
        simple.SaveData("graph.vtp", self.graph[0])
        for graph in (self.graph[0], simple.OpenDataFile("graph.vtp")):
            np.testing.assert_array_equal(numbers(make(graph)), expected)
        simple.ResetSession()
        simple.LoadState("answers.pvsm")
        np.testing.assert_array_equal(numbers([simple.FindSource(name) for name in "0123"]),
                                      expected)

    def test_what_cannot_be_given_is_refused(self) -> None:
        rows = wells.rows(PLUME / "series.csv")
        grams = [{key: value if key == "date" else float(value) / 1000
                  for key, value in row.items()} for row in rows]
        other = read(PLUME, wells.write("grams.csv", grams))
        self.refused("does not match the model", lambda: self.forecast(Input=other))
        early = self.refused("StopTime", lambda: self.forecast(Scenario="Stop", StopTime=100))
        early.StopTime = 4000
        self.assertEqual(harness.fetch(early).GetNumberOfPoints(), 19)
        self.refused("Resolution", lambda: simple.GraphFlowField(Input=self.graph[1], Resolution=1))
        record = wells.read()
        regression = wells.fit(record)[1]
        for make in (simple.GraphSources, simple.GraphBreakthroughs, simple.GraphFlowField):
            self.refused("regression among sites", lambda: make(Input=regression))
        self.refused("regression among", lambda: self.forecast(Input=record, Graph=regression))


class TracerTest(Case):
    def setUp(self) -> None:
        simple.ResetSession()
        self.record = read(TEST)
        self.graph = wells.fit(self.record, InjectionLog=str(TEST / "injections.csv"))

    def test_the_table_has_the_true_numbers(self) -> None:
        table = simple.GraphBreakthroughs(Input=self.graph[1], Discharge="discharge")
        columns = harness.fetch(table).RowData
        true = {row["site"]: float(row["delay"]) for row in wells.rows(TEST / "truth.csv")}
        self.assertCountEqual(harness.texts(columns["Site"]), true)
        delays = np.array([true[site] for site in harness.texts(columns["Site"])])
        np.testing.assert_allclose(columns["Delay"], delays, rtol=0.05)
        inside = (columns["DelayLower"] < delays) & (delays < columns["DelayUpper"])
        self.assertGreaterEqual(inside.mean(), 0.8)
        self.assertAlmostEqual(by_site(columns, "Speed")["PW"], 0.1, delta=0.005)
        self.assertAlmostEqual(by_site(columns, "Dispersivity")["PW"], 0.4, delta=0.06)
        self.assertAlmostEqual(by_site(columns, "MassRecovered")["PW"], 2000, delta=100)
        self.assertAlmostEqual(by_site(columns, "ShareRecovered")["PW"], 1, delta=0.05)
        self.chart("TracerDelays.png", table, "Distance", ["Distance (m)", "Delay (hours)"],
                   "Delay", ["DelayLower", "DelayUpper"])

    def test_a_saved_graph_keeps_the_log(self) -> None:
        simple.SaveData("test.vtp", self.graph[0])
        sources = simple.GraphSources(Input=simple.OpenDataFile("test.vtp"))
        self.assertEqual(by_site(harness.fetch(sources).PointData, "StartTime"), {"INJ": 12})
        history = harness.fetch(sources, 1).RowData
        self.assertAlmostEqual(np.trapz(history["INJ"], history["Time"]), 2000, delta=1)

    def test_no_tracer_comes_before_the_injection(self) -> None:
        check = simple.GraphPrediction(Input=self.record, Graph=self.graph[1], Site="PW")
        samples = harness.fetch(check, 1).RowData
        self.assertGreaterEqual(samples["Predicted"].min(), 0)
        before = np.asarray(samples["Predicted"][samples["Time"] <= 12]).reshape(10, -1)
        self.assertLess(np.ptp(before, axis=1).max(), 1e-3)
        self.assertLess(before.max(), 0.1)
        self.chart("TracerFit.png", check, "Time", ["Hours", "Bromide (mg/L)"], "Measured",
                   ["Predicted"])

    def test_three_wells_give_no_field(self) -> None:
        rows = [{key: row[key] for key in ("Time (h)", "P1", "P4", "PW")}
                for row in wells.rows(TEST / "series.csv")]
        graph = wells.fit(read(TEST, wells.write("three.csv", rows)),
                          InjectionLog=str(TEST / "injections.csv"))
        self.refused("no flow field", lambda: simple.GraphFlowField(Input=graph[1]))


harness.main()
