# SPDX-License-Identifier: BSD-3-Clause
"""What Show makes of a response. The model is a saved one, so that no change of a fit shows."""
import unittest

from paraview import simple

import harness


def visible(chart):
    return sorted(name for name in chart.SeriesVisibility if "(" not in name)


class ResponseDisplay(unittest.TestCase):
    def setUp(self):
        simple.ResetSession()
        graph = simple.XMLPolyDataReader(FileName=[str(harness.DATA / "Models" / "Format1.vtp")])
        self.response = simple.GraphImpulseResponse(
            registrationName="Spill", Input=graph, SourceSite="W01", Horizon=60)

    def test_the_map_plays(self):
        view = simple.CreateRenderView(ViewSize=[480, 300], OrientationAxesVisibility=0)
        simple.Show(self.response, view)
        view.ResetCamera(True)
        for time, name in ((14, "ResponseMap.png"), (26, "later.png")):
            view.ViewTime = time
            simple.SaveScreenshot(name, view)
        harness.assert_matches_baseline("ResponseMap.png")
        self.assertGreater(harness.changed_pixels("later.png", "ResponseMap.png"), 300)

    def test_the_chart_has_the_strongest_curves_and_their_bands(self):
        view = simple.CreateView("XYChartView", ViewSize=[480, 300])
        chart = simple.Show(self.response[1], view)
        simple.SaveScreenshot("ResponseCurves.png", view)
        harness.assert_matches_baseline("ResponseCurves.png")
        self.assertEqual(visible(chart), ["W02", "W03", "W04", "W09", "W10"])
        self.assertIn("W02 (upper)", chart.SeriesVisibility)

        self.response.SourceSite = "W05"
        simple.Render(view)
        self.assertEqual(visible(chart), ["W06", "W07", "W08", "W09", "W10"])

    def test_a_state_file_keeps_the_users_choice_of_curves(self):
        chart = simple.Show(self.response[1], simple.CreateView("XYChartView"))
        chart.SeriesVisibility = ["W12"]
        simple.SaveState("chart.pvsm")
        simple.ResetSession()
        simple.LoadState("chart.pvsm")
        view, response = simple.GetViews()[0], simple.FindSource("Spill")
        simple.Render(view)
        chart = simple.GetDisplayProperties(response[1], view)
        self.assertEqual(visible(chart), ["W12"])
        response.SourceSite = "W05"
        simple.Render(view)
        self.assertIn("W06", visible(chart))


harness.main()
