# SPDX-License-Identifier: BSD-3-Clause
"""Installed and packaged copies. The arguments are the build folder, cmake, cpack and pvpython."""
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import harness

BUILD, CMAKE, CPACK, PVPYTHON = sys.argv[1:]
SCRATCH = Path.cwd() / "scratch"

# It also lists the plugin's libraries as they were loaded, which must not be those of the build.
JOB = f"""
from paraview.simple import *
import sys
if sys.argv[1:]:
    LoadPlugin(sys.argv[1], ns=globals())
series = StationSeriesReader(FileName="{harness.DATA}/Wells/series.csv")
spill = GraphImpulseResponse(Input=OutputPort(MultiscaleGraph(Input=series), 1), SourceSite="W01")
spill.UpdatePipeline()
print(spill.Input.GetDataInformation().GetNumberOfCells(), "edges")
print(*{{line.split(maxsplit=5)[5] for line in open("/proc/self/maps") if "Graph" in line}})
"""


def run(*command, **environment):
    clean = {name: value for name, value in os.environ.items()
             if name not in ("PV_PLUGIN_PATH", "PYTHONPATH")}
    done = subprocess.run(command, env={**clean, **environment}, cwd=SCRATCH, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        raise AssertionError(f"{command} failed:\n{done.stdout}")
    return done.stdout


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        shutil.rmtree(SCRATCH, ignore_errors=True)
        SCRATCH.mkdir()
        (SCRATCH / "job.py").write_text(JOB)
        run(CMAKE, "--install", BUILD, "--prefix", SCRATCH / "first")
        cls.manifest = (Path(BUILD) / "install_manifest.txt").read_text().splitlines()
        cls.prefix = (SCRATCH / "first").rename(SCRATCH / "moved")

    def assert_runs_the_job(self, prefix):
        plugin, = prefix.rglob("MultiscaleGraph.so")
        for output in (run(PVPYTHON, "--dr", "job.py", PV_PLUGIN_PATH=str(plugin.parents[1])),
                       run(PVPYTHON, "--dr", "job.py", plugin)):
            self.assertIn("11 edges", output)
            self.assertIn(str(plugin.with_name("libMultiscaleGraphFilters.so")), output)
            self.assertNotIn(os.environ["PV_PLUGIN_PATH"], output)

    def test_nothing_is_written_outside_the_prefix(self):
        self.assertTrue(self.manifest)
        for path in self.manifest:
            self.assertIn(SCRATCH / "first", Path(path).parents)

    def test_the_installed_plugin_runs_wherever_it_is_moved(self):
        self.assert_runs_the_job(self.prefix)

    def test_the_package_runs(self):
        run(CPACK, "--config", f"{BUILD}/CPackConfig.cmake", "-B", SCRATCH / "packed")
        shutil.unpack_archive(next((SCRATCH / "packed").glob("*.tar.gz")), SCRATCH / "unpacked")
        self.assert_runs_the_job(SCRATCH / "unpacked")

    def test_the_solver_example_builds_against_it(self):
        example, = self.prefix.glob("share/doc/*/Documentation/Examples/Solver")
        run(CMAKE, "-S", example, "-B", "example", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run(CMAKE, "--build", "example")
        self.assertEqual(run("example/FitChain"), "A to B: 3 hours\nB to C: 5 hours\n")


harness.main()
