# SPDX-License-Identifier: BSD-3-Clause
"""Ctrl-C in a script."""
import signal
import time
import unittest

import harness
import wells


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


harness.main()
