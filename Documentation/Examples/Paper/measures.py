# SPDX-License-Identifier: BSD-3-Clause
"""The experiment's numbers, as Markdown tables."""
from itertools import combinations

import numpy as np

from runs import TITLES, Run, Truth, fetch

ERRORS = {"Training": "TrainingError", "Test (Appendix G)": "TestError",
          "1-step forecast": "OneStepError", "10-step forecast": "MultiStepError"}


def table(head: list[str], rows: list[list[str]]) -> str:
    return "".join("| " + " | ".join(row) + " |\n" for row in [head, ["---"] * len(head), *rows])


def percent(share: float) -> str:
    return f"{100 * share:.0f}%"


def errors(run: Run) -> list[str]:
    figures = [[100 * float(run.summary[name + end]) for end in ("", "Deviation")]
               for name in ERRORS.values()]
    return [f"{mean:.1f} ± {deviation:.1f}" for mean, deviation in figures]


def response_error(truth: Truth, run: Run) -> float:
    """At all sites but the source. Predicting nothing scores 1."""
    missed = size = 0.0
    for site, band in truth.responses.items():
        missed += np.sum(np.delete(run.respond(truth.names, site) - band[0], site, axis=0) ** 2)
        size += np.sum(np.delete(band[0], site, axis=0) ** 2)
    return float(np.sqrt(missed / size))


def arrows(edges: np.ndarray, points: np.ndarray, velocity: np.ndarray) -> list[str]:
    """Their number, their median length, and the share within 45 degrees of the true flow."""
    if not len(edges):
        return ["0", "", ""]
    along, flow = points[edges[:, 1]] - points[edges[:, 0]], velocity[edges].sum(axis=1)
    length = np.linalg.norm(along, axis=1)
    right = np.sum(along * flow, axis=1) > length * np.linalg.norm(flow, axis=1) / np.sqrt(2)
    return [str(len(edges)), f"{np.median(length):.0f}", percent(right.mean())]


def means(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.array([values[labels == k].mean(axis=0) for k in range(labels.max() + 1)])


def graphs(truth: Truth, run: Run) -> list[str]:
    coarse = ["", "", ""]
    if run.components.max() >= 0:
        coarse = arrows(run.edges(run.coarse), np.array(fetch(run.coarse).Points),
                        means(truth.velocity, run.components))
    return [run.summary.get("LocalKernels", ""),
            *arrows(run.edges(run.fine), truth.points, truth.velocity),
            coarse[0], coarse[2], f"{response_error(truth, run):.2f}"]


def scatter(truth: Truth, labels: np.ndarray) -> str:
    """The sites' distance from their component's centroid, over that from the map's."""
    within = np.linalg.norm(truth.points - means(truth.points, labels)[labels])
    return f"{within / np.linalg.norm(truth.points - truth.points.mean(axis=0)):.2f}"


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


def components(truth: Truth, run: Run) -> list[str]:
    return [run.summary["Iterations"], run.summary.get("WarmIterations", ""),
            percent(np.mean(run.start == run.components)),
            scatter(truth, run.start), scatter(truth, run.components)]


def agreement(first: Run, second: Run) -> list[str]:
    match = matching(first.components, second.components)
    own = set(map(tuple, match[first.edges(first.coarse)]))
    other = set(map(tuple, second.edges(second.coarse)))
    return [percent(np.mean(matching(first.start, second.start)[first.start] == second.start)),
            percent(np.mean(match[first.components] == second.components)),
            percent(2 * len(own & other) / max(len(own) + len(other), 1))]


def report(truth: Truth, runs: dict[str, Run], starts: list[Run]) -> str:
    clustered = [(TITLES[name], run) for name, run in runs.items() if run.start.size]
    clustered += [(f"Start {number}", run) for number, run in enumerate(starts, 1)]
    return "\n".join([
        table(["Error in %", *ERRORS], [[TITLES[name], *errors(run)] for name, run in runs.items()
                                        if "TestError" in run.summary]),
        table(["Graphs", "Local kernels", "Drawn", "Median length", "With the flow",
               "Global edges", "With the flow", "Response error"],
              [[TITLES[name], *graphs(truth, runs[name])] for name in runs]),
        table(["Components", "Iterations, cold", "Warm", "Labels kept", "Scatter of k-means",
               "Scatter at the end"], [[name, *components(truth, run)] for name, run in clustered]),
        table(["Starts", "Same k-means label", "Same final label", "Same global edges"],
              [[f"{a + 1} and {b + 1}", *agreement(starts[a], starts[b])]
               for a, b in combinations(range(len(starts)), 2)])])
