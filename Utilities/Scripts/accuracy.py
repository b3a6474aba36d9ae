# SPDX-License-Identifier: BSD-3-Clause
"""Scores the default fit against the simulator, for the table of Documentation/Accuracy.md."""
from typing import Any

import numpy as np
from numpy.typing import NDArray
from paraview import servermanager, simple
from vtkmodules.numpy_interface.dataset_adapter import WrapDataObject

Array = NDArray[np.float64]

SEEDS = (101, 102, 103)
SOURCES = 6
HORIZON = 200
CHANNEL_SPEED = 0.3
WORLDS: dict[str, dict[str, Any]] = {
    "Continuous": {},
    "Continuous, steady pressures": {"PressureFluctuation": 0},
    "Rare": {"Injections": "Rare"},
}


def fetch(proxy: Any, port: int) -> Any:
    proxy.UpdatePipeline()
    return WrapDataObject(servermanager.Fetch(proxy, idx=port))


def curves(proxy: Any, port: int, sites: list[str], suffix: str = "") -> Array:
    rows = fetch(proxy, port).RowData
    return np.array([rows[site + suffix][:HORIZON] for site in sites]).T


def velocity_errors(found: Array, true: Array) -> dict[str, Array]:
    speed, true_speed = (np.linalg.norm(vectors, axis=1) for vectors in (found, true))
    errors = {}
    for name, part in (("in channels", true_speed > CHANNEL_SPEED),
                       ("elsewhere", true_speed <= CHANNEL_SPEED)):
        known = part & (speed > 0)
        cosine = (found * true).sum(axis=1)[known] / (speed * true_speed)[known]
        errors[f"Velocity {name}: angle, in degrees"] = np.degrees(np.arccos(cosine.clip(-1, 1)))
        errors[f"Velocity {name}: speed over the truth"] = speed[known] / true_speed[known]
    return errors


def interval_hits(true: Array, edges: Any, source: int) -> dict[str, Array]:
    """The truth counts all paths between two sites, and so is only near that of their edge."""
    area = true.sum(axis=0).clip(1e-30)
    mean = np.arange(HORIZON) @ true / area
    own = np.array(edges["Source"]) == source
    targets = np.array(edges["Target"])[own]
    truths = {"Gain": area[targets] / area[source], "Delay": mean[targets] - mean[source]}
    return {f"{name}: share inside the 90% interval":
            (np.array(edges[name + "Lower"])[own] <= truth)
            & (truth <= np.array(edges[name + "Upper"])[own]) for name, truth in truths.items()}


def response_errors(aquifer: Any, graph: Any, sites: list[str], source: int) -> dict[str, Array]:
    aquifer.SourceSite = sites[source]
    spill = simple.GraphImpulseResponse(Input=graph[1], SourceSite=sites[source], Horizon=HORIZON)
    others = sites[:source] + sites[source + 1:]
    true = curves(aquifer, 2, others)
    found, lower, upper = (curves(spill, 1, others, end) for end in ("", " (lower)", " (upper)"))
    seen = true > 0.1 * true.max()
    error = np.linalg.norm(found - true) / np.linalg.norm(true)
    return {"Response: relative error": np.array([error]),
            "Response: height over the truth": (found / true.clip(1e-30))[seen],
            "Response: share inside the 90% band": ((lower <= true) & (true <= upper))[seen],
            **interval_hits(curves(aquifer, 2, sites), fetch(graph, 1).CellData, source)}


def measure(properties: dict[str, Any], seed: int) -> list[dict[str, Array]]:
    # A second source gives the true responses, so that choosing their site does not fit again.
    record, aquifer = (simple.TracerSimulator(Seed=seed, Horizon=HORIZON, **properties)
                       for _ in range(2))
    graph = simple.MultiscaleGraph(Input=record)
    true = np.array(fetch(record, 0).PointData["TrueVelocity"])
    found = np.array(fetch(graph, 1).PointData["Velocity"])
    sites = [f"W{site:03d}" for site in range(len(true))]
    channels = np.flatnonzero(np.linalg.norm(true, axis=1) > CHANNEL_SPEED)
    sources = channels[np.linspace(0, 0.7 * len(channels), SOURCES).astype(int)]
    return [velocity_errors(found, true),
            *(response_errors(aquifer, graph, sites, source) for source in sources)]


def main() -> None:
    columns = []
    for properties in WORLDS.values():
        samples: dict[str, list[Array]] = {}
        for errors in (part for seed in SEEDS for part in measure(properties, seed)):
            for name, values in errors.items():
                samples.setdefault(name, []).append(values)
        pooled = {name: np.concatenate(parts) for name, parts in samples.items()}
        columns.append({name: values.mean() if "share" in name else np.median(values)
                        for name, values in pooled.items()})
    print("| |", " | ".join(WORLDS), "|\n|---|" + "--:|" * len(WORLDS))
    for name in columns[0]:
        print(f"| {name} |", " | ".join(f"{column[name]:.2f}" for column in columns), "|")


main()
