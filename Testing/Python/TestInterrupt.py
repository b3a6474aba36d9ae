# SPDX-License-Identifier: BSD-3-Clause
"""Ctrl-C in a script, and the call behind the Abort button of ParaView 6."""
import signal
import time
import unittest

from paraview import simple

import harness
import wells

# Python would else collect a wrapper that only its observer refers to, and the observer with it.
OBSERVED = []


class Interrupt(unittest.TestCase):
    def setUp(self):
        self.graph, self.events = wells.fit(), 0
        self.algorithm = self.graph.GetClientSideObject()
        self.observer = self.algorithm.AddObserver("ProgressEvent", self.press_at_third_event)

    def press_at_third_event(self, *_):
        self.events += 1
        if self.events == 3:
            # Left in place, it would be the next Python to run, and get the exception.
            self.algorithm.RemoveObserver(self.observer)
            signal.raise_signal(signal.SIGINT)

    def assert_aborted_and_runs_again(self):
        self.assertEqual(self.events, 3)
        self.assertEqual(self.algorithm.GetOutputDataObject(1).GetNumberOfPoints(), 0)
        self.graph.Seed = 1
        self.assertCountEqual(wells.edges(self.graph), wells.TRUTH)

    def test_1_it_raises_keyboard_interrupt(self):
        with self.assertRaises(KeyboardInterrupt):
            self.graph.UpdatePipeline()
            time.sleep(0)
        self.assert_aborted_and_runs_again()

    def test_2_a_handler_of_the_script_hears_it_instead(self):
        heard = []
        signal.signal(signal.SIGINT, lambda *_: heard.append(1))
        self.graph.UpdatePipeline()
        self.assertEqual(heard, [1])
        self.assert_aborted_and_runs_again()


def abort_once(proxy):
    """Returns the list of the progress that the proxy reports after the abort."""
    algorithm, later = proxy.GetClientSideObject(), []

    def press(*_):
        if (later or algorithm.GetProgress() > 0) and algorithm.GetProgress() < 1:
            later.append(algorithm.GetProgress())
            if len(later) == 1:
                algorithm.SetAbortExecuteAndUpdateTime()

    algorithm.AddObserver("ProgressEvent", press)
    OBSERVED.append(algorithm)
    return later


def points(proxy, port=0):
    proxy.UpdatePipeline()
    return proxy[port].GetDataInformation().GetNumberOfPoints()


class AbortButton(unittest.TestCase):
    def test_a_fit_stays_aborted_until_a_property_changes(self):
        graph = wells.fit()
        later = abort_once(graph)
        self.assertEqual(points(graph, 1), 0)
        graph.UpdatePipeline(7)
        self.assertEqual(len(later), 1)
        graph.Seed = 1
        self.assertCountEqual(wells.edges(graph), wells.TRUTH)

    def test_clearing_the_flag_runs_it_again(self):
        graph = wells.fit()
        abort_once(graph)
        self.assertEqual(points(graph, 1), 0)
        graph.GetClientSideObject().SetAbortExecute(0)
        graph.SMProxy.MarkDirty(graph.SMProxy)
        self.assertCountEqual(wells.edges(graph), wells.TRUTH)

    def test_a_fit_does_not_restart_its_aborted_source(self):
        source = simple.TracerSimulator(NumberOfSites=20, NumberOfSteps=600)
        graph = wells.fit(source, Replicates=0)
        source.Seed = 1
        later = abort_once(source)
        self.assertEqual(points(graph, 1), 0)
        self.assertEqual(len(later), 1)
        source.Seed = 2
        self.assertEqual(points(graph, 1), 20)

    def test_a_response(self):
        response = simple.GraphImpulseResponse(Input=wells.fit()[1])
        abort_once(response)
        response.Horizon = 500
        self.assertEqual(points(response), 0)
        response.Horizon = 50
        self.assertEqual(points(response), len(wells.SITES))


harness.main()
