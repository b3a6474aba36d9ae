# SPDX-License-Identifier: BSD-3-Clause
"""Reruns Section 4 of Janoos, Denli and Subrahmanya (2014) on the plugin's simulator.

    xvfb-run -a pvpython experiment.py [--output DIR] [--small] [--refit RUN ...]

It writes the figures, results.md, and each run's graphs and summary.
"""
import argparse
import sys
from pathlib import Path
from typing import Any, Optional

from paraview import simple

import figures
import measures
from runs import Run, Truth

PENALTY = "Convection-Diffusion Penalty"

FULL = dict(sites=275, steps=12500, components=20, global_lags=50, local_lags=25, folds=10)
SMALL = dict(sites=60, steps=8000, components=5, global_lags=30, local_lags=15, folds=3)

# Equation 4 is so flat that a long descent magnifies rounding errors until labels change. The small
# version's figures are compared with baselines, so their fits are short, at these settings.
SETTINGS = dict(LatentWeight=6, GlobalPenalty=0.06, OwnLagPenalty=0.004, MembershipPenalty=0.003,
                LocalPenalty=0.026, MinimumSharpness=0.03, FlowSpeed=0.7, KernelRidge=0.1)


def methods(size: dict[str, int]) -> dict[str, dict[str, Any]]:
    """The properties of each run. Penalties that are not given are cross-validated."""
    # Every method is fitted and judged on the same steps: those after the aquifer has filled.
    shared = dict(TimeWindow=[size["steps"] // 8, size["steps"]], SkipStartUp=0, ComputeErrors=1,
                  Folds=size["folds"], NumberOfComponents=size["components"])
    lags = dict(shared, GlobalLags=size["global_lags"], LocalLags=size["local_lags"])
    given = dict(SETTINGS, Starts=1, MaximumIterations=8) if size == SMALL else {}
    return {
        "penalty": dict(lags, Method=PENALTY, **given),
        "printed": dict(lags, Method=PENALTY, ExpectationMaximization=0, KernelRidge=0,
                        ComputeErrors=0),
        "lasso": dict(lags, Method="Group LASSO", **given),
        "flat": dict(lags, Method="Flat VAR", LocalLags=10),
        "near": dict(lags, Method="Flat VAR", CandidateSources=24),
        "transport": dict(shared, Method="Transport", Replicates=0),
    }


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--output", type=Path, default=Path("results/paper"))
    parser.add_argument("--small", action="store_true", help="a version that takes seconds")
    parser.add_argument("--refit", nargs="*", choices=list(methods(FULL)), metavar="RUN",
                        help="fit only these runs, and load the others from the output folder")
    arguments = parser.parse_args(words)
    size, output = SMALL if arguments.small else FULL, arguments.output
    refit: Optional[list[str]] = arguments.refit
    output.mkdir(parents=True, exist_ok=True)

    # The paper disturbs the pressures, and mentions no error of measurement.
    aquifer = dict(NumberOfSites=size["sites"], NumberOfSteps=size["steps"], MeasurementNoise=0)
    record, truth = simple.TracerSimulator(**aquifer), Truth(simple.TracerSimulator(**aquifer))
    runs = {name: Run(output / name, record, properties, refit is None or name in refit)
            for name, properties in methods(size).items()}

    # Appendix F: single starts, at the penalties chosen above.
    single = dict(methods(size)["penalty"], Starts=1, ComputeErrors=0,
                  **{name: float(runs["penalty"].summary[name]) for name in SETTINGS})
    starts = [Run(output / f"start{seed}", record, dict(single, Seed=seed),
                  refit is None or "penalty" in refit) for seed in (1, 2, 3)]

    figures.figure1(truth, runs, output / "paper_figure1.png")
    figures.figure2(truth, runs, ["penalty", "lasso", "flat"], output / "paper_figure2.png")
    figures.appendix_f(truth, starts, output / "paper_starts.png")
    figures.beyond(truth, runs, output / "other_graphs.png")
    figures.figure2(truth, runs, ["printed", "transport"], output / "other_responses.png")
    results = measures.report(truth, runs, starts)
    (output / "results.md").write_text(results, encoding="utf-8")
    print(results)


if __name__ == "__main__":
    main(sys.argv[1:])
