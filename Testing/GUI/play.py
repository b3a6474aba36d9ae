# SPDX-License-Identifier: BSD-3-Clause
"""Plays a recording in the GUI and checks what it saved. The arguments are paraview and a test."""
import re
import subprocess
import sys
import unittest
from pathlib import Path

import harness
import wells

FOLDER = Path(__file__).parent


def launch(script):
    return subprocess.run([sys.argv[1], "--dr", f"--data-directory={harness.DATA}",
                           f"--test-directory={Path.cwd()}", f"--test-script={script}", "--exit"],
                          text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def photograph(recording):
    """Saves the window at each marked place, by comparing it with a baseline that is not there."""
    for mark in re.finditer(r"<!-- Picture for the manual: (\w+) -->", recording):
        name = f"Tutorial{mark[1]}.png"
        Path("part.xml").write_text(
            f'{recording[:mark.start()]}<pqcompareview object="pqClientMainWindow" '
            f'baseline="absent/{name}" width="1300" height="900"/></pqevents>')
        launch(Path("part.xml").resolve())
        harness.renew_manual(name, name)


class Recordings(unittest.TestCase):
    def play(self, name):
        for stale in [*Path().glob("*.png"), *Path().glob("*.csv")]:
            stale.unlink()
        done = launch(FOLDER / f"{name}.xml")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertNotRegex(done.stdout, r"ERR\||WARN\||critical:")
        if harness.RENEWING:
            photograph((FOLDER / f"{name}.xml").read_text())

    def test_MultiscaleGraph(self):
        self.play("MultiscaleGraph")
        harness.assert_matches_baseline("GUIGraphs.png")
        self.assertCountEqual([(row["source"], row["target"]) for row in wells.rows("edges.csv")],
                              wells.TRUTH)

    def test_GraphImpulseResponse(self):
        self.play("GraphImpulseResponse")
        harness.assert_matches_baseline("GUIResponse.png")


harness.main(f"Recordings.test_{sys.argv[2]}")
