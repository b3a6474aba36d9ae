# SPDX-License-Identifier: BSD-3-Clause
"""Plays a recording in the GUI and checks what it saved. The arguments are paraview and a test."""
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

import harness
import mesh
import wells

FOLDER = Path(__file__).parent

# Enlarges the window, and drags its panels wider.
ENLARGE = """search --onlyvisible --name ^ParaView windowsize 1400 900 sleep 2
             mousemove 295 600 sleep 0.3 mousedown 1 sleep 0.3 mousemove 340 600 sleep 0.3
             mousemove 385 600 sleep 0.5 mouseup 1 mousemove 1500 950 sleep 2"""


def command(script):
    return [sys.argv[1], "--dr", f"--data-directory={harness.DATA}",
            f"--test-directory={Path.cwd()}", f"--test-script={script}"]


def photograph(recording):
    """Plays up to each marked place, and puts the window as it then looks in the manual."""
    for mark in re.finditer(r"<!-- Picture for the manual: (\w+) -->", recording):
        name = f"Tutorial{mark[1]}.png"
        Path("part.xml").write_text(recording[:mark.start()] + "</pqevents>")
        with subprocess.Popen(command(Path("part.xml").resolve()), text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as gui:
            try:
                assert any("is finished" in line for line in gui.stdout)
                subprocess.run(["xdotool", *ENLARGE.split()], check=True)
                subprocess.run(["import", "-window", "root", "-crop", "1400x900+0+0", "+repage",
                                "-strip", name], check=True)
            finally:
                gui.kill()
        harness.renew_manual(name, name)


class Recordings(unittest.TestCase):
    def play(self, name, warnings=()):
        for stale in [*Path().glob("*.png"), *Path().glob("*.csv")]:
            stale.unlink()
        # After a failed step, a dialog that is still open keeps the GUI from ending.
        done = subprocess.run([*command(FOLDER / f"{name}.xml"), "--exit"], text=True, timeout=150,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, 0, done.stdout)
        said = [line for line in done.stdout.splitlines()
                if not any(warning in line for warning in warnings)]
        self.assertNotRegex("\n".join(said), r"ERR\||WARN\||critical:")
        if harness.RENEWING:
            photograph((FOLDER / f"{name}.xml").read_text())

    def test_MultiscaleGraph(self):
        # This recording loads the plugin itself, through Manage Plugins.
        Path("plugins").unlink(missing_ok=True)
        Path("plugins").symlink_to(os.environ.pop("PV_PLUGIN_PATH"))
        self.play("MultiscaleGraph")
        harness.assert_matches_baseline("GUIGraphs.png")
        self.assertCountEqual([(row["source"], row["target"]) for row in wells.rows("edges.csv")],
                              wells.TRUTH)

    def test_GraphImpulseResponse(self):
        self.play("GraphImpulseResponse")
        harness.assert_matches_baseline("GUIResponse.png")

    def test_MeshSeries(self):
        mesh.write("plume", mesh.concentrations(rows=40, columns=60, steps=150))
        self.play("MeshSeries", warnings=["is never reached", "poorly determined"])
        harness.assert_matches_baseline("GUIMesh.png")


harness.main(f"Recordings.test_{sys.argv[2]}")
