# SPDX-License-Identifier: BSD-3-Clause
"""The experiment's numbers, as Markdown tables. A cell has the mean over seeds, and their range."""
from itertools import combinations
from typing import Any

import numpy as np

from runs import TITLES, Run, Trial, Truth, means

# The training and the test error that the paper gives for each method, in percent.
PUBLISHED = {"penalty": (17.6, 31.6), "lasso": (18.3, 48.3), "flat": (12.1, 94.5)}

# A column's title, and its digits after the point.
GRAPHS = {"Global edges": 0, "With the flow": 0, "Against or across it": 0, "Local edges": 0,
          "Their mean length": 1, "Response error": 2, "Far peak, steps late": 0,
          "Far peak, % of the true": 0}


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join("| " + " | ".join(row) + " |\n" for row in [head, ["---"] * len(head), *rows])


def spread(values: Any, digits: int) -> str:
    return "{:.{n}f} ({:.{n}f} to {:.{n}f})".format(
        np.mean(values), np.min(values), np.max(values), n=digits)


def compared(columns: dict[str, int], figures: dict[str, np.ndarray]) -> str:
    """`figures` has a row per seed for each run. The last row tests the paper's central claim."""
    rows = [[TITLES[name], *map(spread, values.T, columns.values())]
            for name, values in figures.items()]
    lower = figures["penalty"] < figures["lasso"]
    rows.append(["Seeds with the penalty below Group LASSO", *map(str, lower.sum(axis=0))])
    return table(["Method", *columns], rows)


def misfits(run: Run, centred: bool) -> np.ndarray:
    """As the paper defines them, in percent: Appendix G takes a root, and Section 4 does not."""
    training, test = (float(run.summary["Centred" * centred + kind + "Misfit"])
                      for kind in ("Training", "Test"))
    return 100 * np.array([training, np.sqrt(test)])


def readings(trials: dict[str, Trial]) -> str:
    published = np.array(list(PUBLISHED.values()))
    rows = [["The paper", "", *("{:.0f}, {:.0f}".format(*pair) for pair in published), ""]]
    for title, trial in trials.items():
        for centred in (False, True):
            found = np.array([misfits(trial[name], centred) for name in PUBLISHED])
            rows.append([title, "yes" if centred else "no",
                         *("{:.0f}, {:.0f}".format(*pair) for pair in found),
                         f"{np.abs(found - published).mean():.0f}"])
    return table(["Injections", "Centred", *map(TITLES.__getitem__, PUBLISHED), "Mean distance"],
                 rows)


def errors(trials: list[Trial]) -> str:
    columns = dict.fromkeys(["Training", "Test", "Training, centred", "Test, centred",
                             "1-step forecast", "10-step forecast"], 1)
    return compared(columns, {name: np.array([
        [*misfits(trial[name], False), *misfits(trial[name], True),
         *(100 * float(trial[name].summary[key]) for key in ("OneStepError", "MultiStepError"))]
        for trial in trials]) for name in PUBLISHED})


def response_error(truth: Truth, run: Run) -> float:
    """At all sites but the source. Predicting nothing scores 1."""
    missed = size = 0.0
    for site, band in truth.responses.items():
        missed += np.sum(np.delete(run.respond(truth.names, site) - band[0], site, axis=0) ** 2)
        size += np.sum(np.delete(band[0], site, axis=0) ** 2)
    return float(np.sqrt(missed / size))


def far_peak(truth: Truth, run: Run) -> list[float]:
    site, target = truth.far_pair()
    mean = truth.responses[site][0, target]
    curve = run.respond(truth.names, site)[target]
    peak = curve.argmax()
    return [peak - mean.argmax(), 100 * curve[peak] / mean.max()]


def graph(truth: Truth, run: Run) -> list[float]:
    """An edge is with the flow if it points within 45 degrees of the mean velocity at its ends."""
    centres, flow = (means(values, run.components) for values in (truth.points, truth.velocity))
    along = np.diff(centres[run.coarse]).ravel() / flow[run.coarse].sum(axis=1)
    right = np.sum(abs(np.angle(along)) < np.pi / 4)
    lengths = abs(np.diff(truth.points[run.fine]))
    return [len(along), right, len(along) - right, len(lengths),
            lengths.sum() / max(len(lengths), 1), response_error(truth, run), *far_peak(truth, run)]


def graphs(trials: list[Trial], names: list[str]) -> str:
    return compared(GRAPHS, {name: np.array([graph(trial.truth, trial[name]) for trial in trials])
                             for name in names})


def scatter(truth: Truth, labels: np.ndarray) -> float:
    """The sites' distance from their component's centroid, over that from the map's."""
    within = np.linalg.norm(truth.points - means(truth.points, labels)[labels])
    return float(within / np.linalg.norm(truth.points - truth.points.mean()))


def matching(labels: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """For each component, the reference's that shares most of its sites. None is used twice."""
    count = reference.max() + 1
    shared, match = np.zeros((count, count)), np.zeros(count, dtype=int)
    np.add.at(shared, (labels, reference), 1)
    for _ in range(count):
        own, other = np.unravel_index(shared.argmax(), shared.shape)
        match[own] = other
        shared[own, :] = shared[:, other] = -1
    return match


def shared_edges(first: Run, second: Run) -> float:
    own = set(map(tuple, matching(first.components, second.components)[first.coarse]))
    other = set(map(tuple, second.coarse))
    return 2 * len(own & other) / max(len(own) + len(other), 1)


def starts(groups: dict[str, tuple[str, list[Trial]]]) -> str:
    rows = []
    for title, (kind, trials) in groups.items():
        runs = [(trial.truth, run) for trial in trials for run in trial.starts(kind)]
        rows.append([
            title, spread([int(run.summary["Iterations"]) for _, run in runs], 0),
            spread([100 * np.mean(run.start == run.components) for _, run in runs], 0),
            spread([scatter(truth, run.start) for truth, run in runs], 2),
            spread([scatter(truth, run.components) for truth, run in runs], 2),
            spread([len(run.coarse) for _, run in runs], 0),
            spread([100 * shared_edges(*pair) for trial in trials
                    for pair in combinations(trial.starts(kind), 2)], 0)])
    return table(["Start", "Iterations", "Labels kept, %", "Scatter at the start", "At the end",
                  "Global edges", "Shared by two starts, %"], rows)
