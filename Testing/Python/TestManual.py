# SPDX-License-Identifier: BSD-3-Clause
"""Runs the Python of the README and the tutorial as it stands there, and follows all links."""
import contextlib
import io
import re
import unittest
from pathlib import Path

from paraview import simple

import harness

PAGES = [harness.ROOT / "README.md", *sorted((harness.ROOT / "Documentation").glob("*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


class Manual(unittest.TestCase):
    def run_page(self, page, *files):
        for stale in ("Data", *files):
            Path(stale).unlink(missing_ok=True)
        Path("Data").symlink_to(harness.DATA)
        simple.ResetSession()
        names = {}
        with contextlib.redirect_stdout(io.StringIO()) as printed, harness.messages() as said:
            exec("".join(blocks(page, "python")), names)
        # A view that outlives its session fails when the interpreter ends.
        for view in simple.GetViews():
            simple.Delete(view)
        names.clear()
        self.assertEqual(said.GetOutput(), "")
        for line in "".join(blocks(page, "text")).splitlines():
            self.assertIn(line, printed.getvalue().splitlines())
        for name in files:
            self.assertGreater(Path(name).stat().st_size, 1000)

    def test_readme(self):
        self.run_page(harness.ROOT / "README.md", "edges.csv", "curves.csv", "graph.png")

    def test_python_tutorial(self):
        self.run_page(harness.ROOT / "Documentation/PythonTutorial.md", "wells.png", "wells.vtp")

    def test_responses(self):
        self.run_page(harness.ROOT / "Documentation/Responses.md", "curves.csv", "check.csv")

    def test_few_sources(self):
        self.run_page(harness.ROOT / "Documentation/FewSources.md", "spill.csv")

    def test_maps(self):
        self.run_page(harness.ROOT / "Documentation/Maps.md", "map.png", "arrivals.gpkg")

    def test_worked_plume(self):
        self.run_page(harness.ROOT / "Documentation/WorkedPlume.md", "limits.csv", "stopped.csv")

    def test_worked_tracer_test(self):
        self.run_page(harness.ROOT / "Documentation/WorkedTracerTest.md", "breakthroughs.csv")

    def test_simulator(self):
        self.run_page(harness.ROOT / "Documentation/Simulator.md", "fitted.csv", "true.csv")

    def test_links_lead_somewhere(self):
        links = {page.parent / link for page in PAGES for link in re.findall(
            r'(?:\]\(|src=")(?!http)([\w./-]+\.\w+)', page.read_text(encoding="utf-8"))}
        self.assertGreater(len(links), 10)
        self.assertFalse([link.name for link in links if not link.exists()])


harness.main()
