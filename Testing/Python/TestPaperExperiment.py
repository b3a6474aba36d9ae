# SPDX-License-Identifier: BSD-3-Clause
"""Runs the small version of the paper's experiment, and checks its figures and its numbers."""
import json
import math
import shutil
import sys
import unittest
from pathlib import Path

import harness

sys.path.insert(0, str(harness.ROOT / "Documentation" / "Examples" / "Paper"))
import experiment  # noqa: E402


def noted(run, name):
    return float(json.loads(Path("small_3", run, "summary.json").read_text())[name])


class PaperExperiment(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        shutil.rmtree("small_3", ignore_errors=True)
        experiment.main(["--small", "--output", "."])

    def test_figures(self):
        for picture in ("paper_figure1.png", "paper_figure2.png", "paper_starts.png"):
            with self.subTest(picture):
                harness.assert_matches_baseline(picture)

    def test_every_method_forecasts_better_than_the_mean_and_worse_further_ahead(self):
        for run in ("penalty", "lasso", "flat"):
            with self.subTest(run):
                self.assertLess(noted(run, "OneStepError"), noted(run, "MultiStepError"))
                self.assertLess(noted(run, "OneStepError"), 1)
                self.assertTrue(math.isfinite(noted(run, "TestError")))

    def test_appendix_g_favours_the_hierarchy(self):
        for run in ("penalty", "lasso"):
            self.assertLess(noted(run, "TestError"), noted("flat", "TestError"))


harness.main()
