# SPDX-License-Identifier: BSD-3-Clause
"""State files and Python traces reopen with the same result."""
import unittest

import numpy as np
from paraview import simple, smtrace

import harness
import wells


def build():
    graph = wells.fit(registrationName="Graph", Network="River", NumberOfComponents=3, Seed=4,
                      Replicates=20, ForbiddenEdges=["W01", "W02"], TimeWindow=[0, 1800])
    simple.GraphImpulseResponse(
        registrationName="Spill", Input=simple.OutputPort(graph, 1), SourceSite="W05", Horizon=80)
    simple.Show(simple.OutputPort(graph, 1), simple.CreateRenderView())


def results():
    graph = simple.FindSource("Graph")
    display = simple.GetDisplayProperties(simple.OutputPort(graph, 1), simple.GetRenderViews()[0])
    return {"edges": wells.edges(graph),
            "gains": np.array(harness.fetch(graph, 1).CellData["GainLower"]),
            "curve": np.array(harness.fetch(simple.FindSource("Spill"), 1).RowData["W09"]),
            "display": (str(display.Representation), list(display.ColorArrayName))}


class Saving(unittest.TestCase):
    def setUp(self):
        simple.ResetSession()

    def assert_reopens(self, reopen):
        before = results()
        self.assertGreater(before["curve"].max(), 0)
        simple.ResetSession()
        reopen()
        np.testing.assert_equal(results(), before)

    def test_state_file(self):
        build()
        simple.SaveState("state.pvsm")
        self.assert_reopens(lambda: simple.LoadState("state.pvsm"))

    def test_trace(self):
        smtrace.start_trace()
        build()
        script = smtrace.stop_trace()
        self.assert_reopens(lambda: exec(script, {}))


harness.main()
