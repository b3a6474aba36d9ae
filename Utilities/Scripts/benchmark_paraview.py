# SPDX-License-Identifier: BSD-3-Clause
"""Does for the plugin what Testing/Benchmarks/BenchmarkSolver.cxx does for the solver.

Each line of the standard input is a task, and the seconds that it took are printed. Besides that
program's tasks there are `read FOLDER`, `change Setting=value` and `draw`.
"""
import os
import tempfile
import time
from pathlib import Path
from typing import Any

from paraview import simple


def seconds_to_update(proxy: Any, start: float) -> float:
    proxy.UpdatePipeline()
    seconds = time.perf_counter() - start
    if not proxy.GetDataInformation().GetNumberOfPoints():
        raise SystemExit("A filter has failed.")
    return seconds


class Session:
    def __init__(self, scratch: Path) -> None:
        self.saved = str(scratch / "graph.vtp")
        self.record: Any = None
        self.graph: Any = None

    def simulate(self, words: str) -> float:
        sites, steps = map(int, words.split())
        start = time.perf_counter()
        self.record = simple.TracerSimulator(NumberOfSites=sites, NumberOfSteps=steps)
        return seconds_to_update(self.record, start)

    def read(self, folder: str) -> float:
        self.forget_graph()
        if self.record:
            simple.Delete(self.record)
            self.record = None
        start = time.perf_counter()
        self.record = simple.StationSeriesReader(
            FileName=f"{folder}/series.csv", SitesFile=f"{folder}/sites.csv")
        return seconds_to_update(self.record, start)

    def forget_graph(self) -> None:
        if self.graph:
            simple.Delete(self.graph)
            self.graph = None

    def fit(self, words: str) -> float:
        self.forget_graph()
        start = time.perf_counter()
        self.graph = simple.MultiscaleGraph(Input=self.record)
        return time.perf_counter() - start + self.change(words)

    def change(self, words: str) -> float:
        """Fits again with other settings, in the same filter."""
        start = time.perf_counter()
        for name, value in (word.split("=") for word in words.split()):
            setattr(self.graph, name, float(value) if "." in value else int(value))
        return seconds_to_update(self.graph[1], start)

    def respond(self, horizon: str) -> float:
        response = simple.GraphImpulseResponse(Input=self.graph[1], Horizon=int(horizon))
        names = sorted(response.SourceSite.Available)
        sources = [names[len(names) * source // 4] for source in range(4)]
        start = time.perf_counter()
        for response.SourceSite in sources:
            seconds = seconds_to_update(response, start)
        simple.Delete(response)
        return seconds / len(sources)

    def save(self, _: str) -> float:
        start = time.perf_counter()
        simple.SaveData(self.saved, self.graph[1])
        return time.perf_counter() - start

    def load(self, _: str) -> float:
        """Up to the first step of a response, which is when the model is decoded."""
        start = time.perf_counter()
        reader = simple.XMLPolyDataReader(FileName=[self.saved])
        return seconds_to_update(simple.GraphImpulseResponse(Input=reader, Horizon=1), start)

    def draw(self, _: str) -> float:
        view = simple.GetActiveViewOrCreate("RenderView")
        simple.Render(view)
        start = time.perf_counter()
        for port in (0, 1):
            simple.Show(self.graph[port], view)
        view.ResetCamera()
        simple.Render(view)
        return time.perf_counter() - start


def main() -> None:
    # The GUI takes over sys.stdin and sys.stdout.
    with tempfile.TemporaryDirectory() as scratch, open(0, closefd=False) as tasks:
        session = Session(Path(scratch))
        os.write(1, b"0\n")
        for line in tasks:
            task, _, words = line.strip().partition(" ")
            os.write(1, f"{getattr(session, task)(words)}\n".encode())


main()
