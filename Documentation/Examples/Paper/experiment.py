# SPDX-License-Identifier: BSD-3-Clause
"""Reruns Section 4 of Janoos, Denli and Subrahmanya (2014) on the plugin's simulator.

    xvfb-run -a -s "-screen 0 1600x1000x24 -noreset" pvpython experiment.py \\
        [PART ...] [--output DIR] [--small]

Each part writes its tables to PART.md. Fits that the output folder holds are not made again.
"""
import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import figures
import measures
from runs import Setting, Trial

# What the paper leaves open: how often it injects, and at how many of the sites.
READINGS: dict[str, dict[str, Any]] = {
    "Every step, all sites": dict(Injections="Continuous"),
    "Every step, 12 sites": dict(Injections="Continuous", NumberOfInjectors=12),
    "1 step in 50, all sites": dict(Injections="Rare"),
    "1 step in 50, 12 sites": dict(Injections="Rare", NumberOfInjectors=12)}
NEAREST = READINGS["1 step in 50, all sites"]

FULL = Setting("full", sites=275, steps=12500, components=20, aquifer=NEAREST)
SHORT = FULL._replace(name="short", steps=3500, aquifer=dict(NEAREST, MeasurementNoise=0.3))

# Errors take ten times as long as graphs, so they are measured on a smaller aquifer.
MEDIUM = Setting("medium", sites=80, steps=4500, components=8, aquifer=NEAREST,
                 fit=dict(GlobalLags=30, LocalLags=15, Folds=3, ComputeErrors=1))

# Its pictures are compared with baselines. A long descent magnifies rounding errors, so its fits
# are short, at given penalties.
SMALL = Setting("small", sites=80, steps=7500, components=8, aquifer=NEAREST, fit=dict(
    GlobalLags=30, LocalLags=15, MaximumIterations=8, LatentWeight=3, GlobalPenalty=0.06,
    OwnLagPenalty=0.004, MembershipPenalty=0.001, LocalPenalty=0.026, MinimumSharpness=0.03,
    FlowSpeed=0.7, KernelRidge=0.03, ComputeErrors=1))

SEEDS = (3, 4, 5, 6, 7)


def pictures(output: Path, setting: Setting = FULL) -> str:
    trial = Trial(output, setting, SEEDS[0])
    figures.figure1(trial, output / "paper_figure1.png")
    figures.figure2(trial, output / "paper_figure2.png")
    figures.appendix_f(trial, output / "paper_starts.png")
    return measures.graphs([trial], ["penalty", "lasso", "kmeans1", "flat"])


def readings(output: Path) -> str:
    return measures.readings({
        title: Trial(output, MEDIUM._replace(name=f"reading{number}", aquifer=aquifer), 0)
        for number, (title, aquifer) in enumerate(READINGS.items())})


def trials(output: Path, setting: Setting) -> list[Trial]:
    """Each method's penalties are cross-validated on the first aquifer, and kept for the others."""
    pilot = Trial(output, setting, SEEDS[0])
    return [pilot, *(Trial(output, setting, seed, pilot) for seed in SEEDS[1:])]


def errors(output: Path) -> str:
    return measures.errors(trials(output, MEDIUM))


def graphs(output: Path) -> str:
    return measures.graphs(trials(output, FULL), ["penalty", "lasso", "flat"])


def starts(output: Path) -> str:
    return measures.starts({"Connected Sites": ("connected", trials(output, FULL)),
                            "K-Means, small aquifers": ("kmeans", trials(output, MEDIUM))})


def short(output: Path) -> str:
    return measures.graphs(trials(output, SHORT), ["penalty", "lasso"])


PARTS: dict[str, Callable[[Path], str]] = dict(
    pictures=pictures, readings=readings, errors=errors, graphs=graphs, starts=starts, short=short)


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--output", type=Path, default=Path("results/paper"))
    parser.add_argument("--small", action="store_true", help="only pictures, of a small aquifer")
    arguments = parser.parse_args(words)
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"There is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
    output = arguments.output
    output.mkdir(parents=True, exist_ok=True)
    for part in ["pictures"] if arguments.small else arguments.parts or PARTS:
        tables = pictures(output, SMALL) if arguments.small else PARTS[part](output)
        (output / f"{part}.md").write_text(tables, encoding="utf-8")
        print(tables, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
