# SPDX-License-Identifier: BSD-3-Clause
"""Times what users call and prints Markdown tables. Utilities/benchmark runs it."""
import argparse
import contextlib
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "build/Testing/Benchmarks"
PARAVIEW = Path(os.environ["PVPYTHON"]).parent
WORKER = str(Path(__file__).with_name("benchmark_paraview.py"))
SOLVER = [str(PROGRAMS / "BenchmarkSolver")]
PVPYTHON = [str(PARAVIEW / "pvpython"), "--dr", WORKER]

Size = tuple[int, int]
SMALL, PAPER, WIDE = (20, 12500), (275, 12500), (2750, 12500)
LONG, HUGE = (275, 125000), (10000, 10000)

TRANSPORT = "fit Replicates=0"
SHAPE = "NumberOfComponents=20 GlobalLags=50 LocalLags=25 Replicates=0"
FIXED = (f"{SHAPE} CandidateSources=24 LatentWeight=3 GlobalPenalty=0.08 OwnLagPenalty=0.003 "
         "MembershipPenalty=0.002 LocalPenalty=0.012 MinimumSharpness=0.03 FlowSpeed=1 "
         "KernelRidge=0.03")
PAPER_METHODS = {"`Convection-Diffusion Penalty`": 1, "`Group LASSO`": 2, "`Flat VAR`": 3}

# What follows a fit in the same filter.
CHANGES = {
    "`Transport` with its bootstrap": {
        "… then another `NumberOfComponents`": "NumberOfComponents=5",
        "… then another `Seed`": "Seed=1",
        "… then another `Neighbours`": "Neighbours=60"},
    "`Group LASSO`, fixed penalties": {"… then a higher `LocalPenalty`": "LocalPenalty=0.02"},
    "`Flat VAR`, fixed penalties": {"… then a lower `LocalPenalty`": "LocalPenalty=0.01"}}


@dataclass
class Cost:
    seconds: float
    megabytes: float  # The peak, above what the process held when it started.


class Process:
    """Watches the memory of a running process."""

    def __init__(self, number: int) -> None:
        self.folder = Path(f"/proc/{number}")
        self.idle = self.megabytes("VmRSS")

    def megabytes(self, key: str) -> float:
        return int((self.folder / "status").read_text().split(f"{key}:")[1].split()[0]) * 1024e-6

    def forget_peak(self) -> None:
        (self.folder / "clear_refs").write_text("5")

    def peak(self) -> float:
        return self.megabytes("VmHWM") - self.idle


class Worker(Process):
    """A process that takes one task per line and answers with its seconds."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.answer()
        super().__init__(self.process.pid)

    def answer(self) -> float:
        assert self.process.stdout
        for line in self.process.stdout:
            with contextlib.suppress(ValueError):
                return float(line)
        raise SystemExit(f"{self.process.args!r} ended early.")

    def run(self, task: str) -> Cost:
        """Short tasks are run three times, and the best counts."""
        self.forget_peak()
        print(task, file=self.process.stdin, flush=True)
        cost = Cost(self.answer(), self.peak())
        for _ in range(2 if cost.seconds < 0.7 and not task.startswith(("change", "draw")) else 0):
            print(task, file=self.process.stdin, flush=True)
            cost.seconds = min(cost.seconds, self.answer())
        print(f"{cost.seconds:8.3f} s  {task[:70]}", file=sys.stderr, flush=True)
        return cost


@contextlib.contextmanager
def started(command: list[str]) -> Iterator[Worker]:
    worker = Worker(command)
    with worker.process:
        yield worker


def figure(value: float) -> str:
    digits = 3 if value >= 1 else 2
    return f"{value:,.{max(0, digits - 1 - math.floor(math.log10(value)))}f}"


def label(size: Size) -> str:
    return f"{size[0]:,} × {size[1]:,}"


def table(title: str, head: list[str], rows: list[list[str]]) -> str:
    lines = [head, ["---"] + ["--:"] * (len(head) - 1), *rows]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def tasks_for(size: Size, quick: bool) -> dict[str, str]:
    """In the order in which they run: each response is that of the fit before it."""
    tasks = {"`Transport`, `Replicates=0`": TRANSPORT,
             "A new source": "respond 0",
             "A new source, `Horizon=200`": "respond 200",
             "`Transport` with its bootstrap": "fit",
             "A new source with bands, `Horizon=200`": "respond 200",
             "A new source with bands": "respond 0",
             "Saving that graph": "save",
             "Loading it": "load"}
    for name, method in PAPER_METHODS.items():
        if size == SMALL or not quick:
            tasks[f"{name}, fixed penalties"] = f"fit Method={method} {FIXED}"
    sources = "" if size in (SMALL, PAPER) else "CandidateSources=24"
    for name, method in PAPER_METHODS.items():
        if not quick:
            tasks[f"{name}, cross-validated"] = f"fit Method={method} {SHAPE} {sources}"
    # Twenty sites cannot fill twenty components.
    return {name: task.replace("Components=20", "Components=4") if size == SMALL else task
            for name, task in tasks.items()}


def is_timed_in_pvpython(name: str, size: Size) -> bool:
    """The plugin adds the same to every fit, so the longest are left to the solver."""
    return size in (SMALL, PAPER) or "cross-validated" not in name


def measure(size: Size, folder: Path, quick: bool) -> tuple[dict[str, Cost], dict[str, Cost]]:
    """Through the solver, which leaves the record's files in `folder`, and through pvpython."""
    print(label(size), file=sys.stderr)
    tasks, simulate = tasks_for(size, quick), f"simulate {size[0]} {size[1]}"
    with started(SOLVER) as worker:
        solver = {"The simulator": worker.run(simulate)}
        worker.run(f"write {folder}")
        os.sync()  # Else the disk would be busy during the next tasks.
        solver |= {name: worker.run(task) for name, task in tasks.items()}
    with started(PVPYTHON) as worker:
        plugin = {"Reading the CSV file": worker.run(f"read {folder}")}
        for name, task in tasks.items():
            if is_timed_in_pvpython(name, size):
                plugin[name] = worker.run(task)
                for what, change in CHANGES.get(name, {}).items():
                    plugin[what] = worker.run(f"change {change}")
        plugin["The simulator"] = worker.run(simulate)
    return solver, plugin


def cost_table(title: str, costs: dict[Size, dict[str, Cost]]) -> str:
    names = dict.fromkeys(name for column in costs.values() for name in column)
    rows = [[name] + [f"{figure(column[name].seconds)} ({column[name].megabytes:,.0f})"
                      if name in column else "" for column in costs.values()] for name in names]
    return table(title, ["Seconds (peak MB)", *map(label, costs)], rows)


def fit_on_ranks(count: int, folder: Path) -> Cost:
    """With one thread each. The memory is that of the last rank."""
    with started(on_ranks(count)) as worker:
        last = Process(max(int(child) for thread in (worker.folder / "task").iterdir()
                           for child in (thread / "children").read_text().split()))
        worker.run(f"read {folder}")
        last.forget_peak()
        return Cost(worker.run(f"{TRANSPORT} Threads=1").seconds, last.peak())


def on_ranks(count: int) -> list[str]:
    os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
    return ["mpiexec", "-n", str(count), str(PARAVIEW / "pvbatch"), "--dr", WORKER]


def read_and_fit(folder: Path) -> tuple[Cost, Cost]:
    with started(PVPYTHON) as worker:
        return worker.run(f"read {folder}"), worker.run(TRANSPORT)


def steady(costs: Iterable[Cost]) -> Cost:
    """The least time, since other work on a machine only ever adds to it, and the most memory."""
    seconds, megabytes = zip(*map(astuple, costs))
    return Cost(min(seconds), max(megabytes))


def scaling_table(plugin: dict[Size, dict[str, Cost]], folders: dict[Size, Path]) -> str:
    """The terms of each ratio are measured in turns, so that a slow spell meets them all."""
    sizes = [size for size in (PAPER, WIDE, LONG) if size in folders]
    shared = WIDE if WIDE in folders else PAPER
    turns = [({size: read_and_fit(folders[size]) for size in sizes},
              {count: fit_on_ranks(count, folders[shared]) for count in (1, 2)}) for _ in range(3)]
    fit = {size: steady(serial[size][1] for serial, _ in turns) for size in sizes}
    whole = {size: fit[size].seconds + steady(serial[size][0] for serial, _ in turns).seconds
             for size in sizes}
    one, two = (steady(ranks[count] for _, ranks in turns) for count in (1, 2))

    rows = {f"Seconds from the file to both graphs, {label(PAPER)}": whole[PAPER]}
    for size, what in zip(sizes[1:], ("sites", "steps")):
        rows[f"Ten times the {what}: that time grows by"] = whole[size] / whole[PAPER]
        rows[f"Ten times the {what}: peak memory over the series as doubles"] = (
            fit[size].megabytes / (8e-6 * size[0] * size[1]))
    plain = plugin[PAPER]["`Transport`, `Replicates=0`"].seconds
    for name in ("`Transport` with its bootstrap", "A new source"):
        rows[f"{name}, over the plain fit"] = plugin[PAPER][name].seconds / plain
    for what, cost in (("All cores", fit[shared]), ("Two ranks of one thread", two)):
        rows[f"{what} against one thread, {label(shared)}: faster by"] = one.seconds / cost.seconds
    rows["Peak memory of the second of those ranks, over that of a single one"] = (
        two.megabytes / one.megabytes)
    return table("Scaling of `Transport` in pvpython", ["", "Measured"],
                 [[name, figure(value)] for name, value in rows.items()])


def whole_jobs_table(folder: Path, quick: bool) -> str:
    gui = ["xvfb-run", "-a", str(PARAVIEW / "paraview"), "--dr", f"--script={WORKER}", "--exit"]
    with started(gui) as worker:
        seconds = [worker.run(task).seconds for task in (f"read {folder}", "fit", "draw")]
    rows = [[f"In the GUI, {label(PAPER)}: {what}", figure(value)] for what, value in
            zip(("reading", "the default fit", "drawing both graphs in software"), seconds)]
    if not quick:
        start = time.perf_counter()
        subprocess.run([ROOT / "Utilities/demo", "--output", folder / "demo"], check=True,
                       stdout=subprocess.DEVNULL)
        rows += [["`Utilities/demo`, once built", figure(time.perf_counter() - start)]]
        with started(SOLVER) as worker:
            worker.run(f"simulate {HUGE[0]} {HUGE[1]}")
            cost = worker.run(TRANSPORT)
        rows += [[f"`Transport` in the solver, `Replicates=0`, {label(HUGE)}",
                  f"{figure(cost.seconds)} ({cost.megabytes:,.0f} MB)"]]
    return table("Whole jobs", ["", "Seconds"], rows)


def kernel_table(plugin: dict[Size, dict[str, Cost]], folder: Path) -> str:
    printed = subprocess.check_output([PROGRAMS / "BenchmarkKernels"], text=True)
    rate = {name: float(value) for name, value in map(str.split, printed.splitlines())}
    read = (folder / "series.csv").stat().st_size / plugin[PAPER]["Reading the CSV file"].seconds
    rows = [[name, f"{figure(rate[key])} GFLOP/s", f"{rate[key] / rate['product']:.0%}"]
            for name, key in (("Yardstick: Eigen's matrix product of floats", "product"),
                              ("Lagged covariances, counting 4 FLOP per pair and step",
                               "covariances"),
                              ("Filtering a series", "filter"),
                              ("A response that reaches every site", "response"))]
    rows += [[name, f"{figure(value)} GB/s", f"{value / rate['memory']:.0%}"]
             for name, value in (("Yardstick: summing an array in memory", rate["memory"]),
                                 ("Reading CSV text, on all threads", read / 1e9))]
    return table("Hot loops, on one thread", ["", "Rate", "Of the yardstick"], rows)


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (f"Measured on {len(os.sched_getaffinity(0))} cores "
            f"({model[1] if model else os.uname().machine}) with {memory:.0f} GiB of memory.\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="Utilities/benchmark", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="keep to small records")
    parser.add_argument("--write", action="store_true", help="update Documentation/Performance.md")
    arguments = parser.parse_args()
    sizes = [SMALL, PAPER] if arguments.quick else [SMALL, PAPER, WIDE, LONG]
    solver, plugin, folders = {}, {}, {}
    with tempfile.TemporaryDirectory() as scratch:
        for size in sizes:
            folders[size] = Path(tempfile.mkdtemp(dir=scratch))
            solver[size], plugin[size] = measure(size, folders[size], arguments.quick)
        text = "\n".join([hardware(),
                          cost_table("Through pvpython", plugin),
                          cost_table("Through the solver", solver),
                          scaling_table(plugin, folders),
                          whole_jobs_table(folders[PAPER], arguments.quick),
                          kernel_table(plugin, folders[PAPER])])
    print(text)
    if arguments.write:
        page = ROOT / "Documentation/Performance.md"
        before, _, after = page.read_text(encoding="utf-8").split("<!-- benchmark -->\n")
        page.write_text("<!-- benchmark -->\n".join([before, text, after]), encoding="utf-8")


main()
