# SPDX-License-Identifier: BSD-3-Clause
"""Ctrl-C in a script. pvpython itself ends at once; python3 has the handler that is set here."""
import signal
import unittest

import harness
import wells


class Interrupt(unittest.TestCase):
    def test_it_stops_the_fit_and_reaches_the_script(self):
        heard, progress = [], []
        signal.signal(signal.SIGINT, lambda *_: heard.append(1))
        graph = wells.fit()
        algorithm = graph.GetClientSideObject()

        def press_once(*_):
            progress.append(algorithm.GetProgress())
            if len(progress) == 3:
                signal.raise_signal(signal.SIGINT)

        algorithm.AddObserver("ProgressEvent", press_once)
        graph.UpdatePipeline()
        self.assertEqual(heard, [1])
        self.assertLessEqual(len(progress), 4)
        self.assertEqual(algorithm.GetOutputDataObject(1).GetNumberOfPoints(), 0)

        graph.Seed = 1
        self.assertCountEqual(wells.edges(graph), wells.TRUTH)
        self.assertGreater(len(progress), 10)


harness.main()
