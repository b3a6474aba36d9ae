# SPDX-License-Identifier: BSD-3-Clause
"""The fits of the experiment, and the truth that they are held against."""
import json
import sys
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Optional

import numpy as np
from paraview import servermanager, simple
from vtkmodules.numpy_interface import dataset_adapter

HORIZON = 200

# By then the channels have filled. Every method is fitted and judged on the steps that follow.
START_UP = 1500

TITLES = {"penalty": "Convection-Diffusion Penalty", "lasso": "Group LASSO", "flat": "Flat VAR",
          "kmeans1": "The penalty, from k-means"}
CHOSEN = ("LatentWeight", "GlobalPenalty", "OwnLagPenalty", "MembershipPenalty", "LocalPenalty",
          "MinimumSharpness", "FlowSpeed", "KernelRidge")


class Setting(NamedTuple):
    """`aquifer` and `fit` hold further properties of the simulator and of every fit."""

    name: str
    sites: int
    steps: int
    components: int
    aquifer: dict[str, Any]
    fit: dict[str, Any] = {}


def fetch(proxy: Any, port: int = 0) -> Any:
    proxy.UpdatePipeline()
    return dataset_adapter.WrapDataObject(servermanager.Fetch(proxy, idx=port))


def curves(table: Any, names: list[str], suffix: str = "") -> np.ndarray:
    """One row per site."""
    return np.array([table.RowData[name + suffix][:HORIZON] for name in names])


def plane(vectors: Any) -> np.ndarray:
    return np.array(vectors)[:, :2] @ [1, 1j]


def means(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.array([values[labels == k].mean() for k in range(labels.max() + 1)])


def edges(graph: Any) -> np.ndarray:
    """One row of source and target per edge."""
    if not graph.GetNumberOfCells():
        return np.empty((0, 2), dtype=int)
    return np.array([graph.CellData["Source"], graph.CellData["Target"]], dtype=int).T


class Truth:
    """What only the simulator knows. Places and velocities are complex numbers."""

    def __init__(self, simulator: Any) -> None:
        self.simulator = simulator
        simulator.Horizon = HORIZON
        sites, self.aquifer = fetch(simulator, 0), fetch(simulator, 1)
        self.points, self.velocity = plane(sites.Points), plane(sites.PointData["TrueVelocity"])
        self.names = [sites.PointData["Site"].GetValue(i) for i in range(len(self.points))]
        # Releases at six sites in channels, spread along the flow.
        fast = np.flatnonzero(abs(self.velocity) > 0.3)
        self.responses = {int(site): self.respond(site)
                          for site in fast[np.arange(6) * len(fast) // 7]}

    def respond(self, site: int) -> np.ndarray:
        """The mean response and its 90% band, for a curve of unit area at the source."""
        self.simulator.SourceSite = self.names[site]
        table = fetch(self.simulator, 2)
        band = np.array([curves(table, self.names, end) for end in ("", " (lower)", " (upper)")])
        return band / band[0, site].sum()

    def far_pair(self) -> tuple[int, int]:
        """The strongest response that peaks after 30 steps or more. No fit has a say in it."""
        peaks = {(site, target): curve.max() for site, band in self.responses.items()
                 for target, curve in enumerate(band[0]) if curve.argmax() >= 30}
        return max(peaks, key=peaks.__getitem__)


class Run:
    """One fit, read from its folder. The graphs hold the whole model."""

    def __init__(self, folder: Path) -> None:
        self.summary = json.loads((folder / "summary.json").read_text())
        self.chosen = {key: float(self.summary[key]) for key in CHOSEN if key in self.summary}
        coarse, fine = (simple.XMLPolyDataReader(FileName=[str(folder / name)])
                        for name in ("global.vtp", "local.vtp"))
        self.spill = simple.GraphImpulseResponse(Input=fine, Horizon=HORIZON)
        self.coarse, self.fine = edges(fetch(coarse)), edges(fetch(fine))
        self.components = np.array(fetch(fine).PointData["Component"])
        self.start = np.array(self.summary.get("StartComponents", "").split(), dtype=int)

    def respond(self, names: list[str], site: int) -> np.ndarray:
        """The response, for a curve of unit area at the source."""
        self.spill.SourceSite = names[site]
        response = curves(fetch(self.spill, 1), names)
        return response / response[site].sum()


class Trial:
    """One aquifer. `trial[name]` is a Run, which is fitted when it is first asked for."""

    def __init__(self, output: Path, setting: Setting, seed: int,
                 pilot: Optional["Trial"] = None) -> None:
        self.pilot = pilot
        self.folder, self.setting = output / f"{setting.name}_{seed}", setting
        # The paper disturbs the pressures, and mentions no error of measurement.
        self.aquifer = {"NumberOfSites": setting.sites, "NumberOfSteps": setting.steps,
                        "MeasurementNoise": 0, "Seed": seed, **setting.aquifer}
        self.record = simple.TracerSimulator(**self.aquifer)
        self.runs: dict[str, Run] = {}

    @cached_property
    def truth(self) -> Truth:
        # The truth does not depend on the length of the record.
        return Truth(simple.TracerSimulator(**dict(self.aquifer, NumberOfSteps=2)))

    def __getitem__(self, name: str) -> Run:
        if name not in self.runs:
            if not (self.folder / name / "summary.json").exists():
                fit(self.folder / name, self.record, self.properties(name))
            self.runs[name] = Run(self.folder / name)
        return self.runs[name]

    def starts(self, kind: str) -> list[Run]:
        """Three single starts at the same penalties. `kind` is `connected` or `kmeans`."""
        return [self[f"{kind}{seed}"] for seed in (1, 2, 3)]

    def properties(self, name: str) -> dict[str, Any]:
        """Penalties are those of the pilot, or else cross-validated."""
        single = name[-1].isdigit()
        paper = {"TimeWindow": [START_UP, self.setting.steps], "SkipStartUp": 0, "Replicates": 0,
                 "NumberOfComponents": self.setting.components, "GlobalLags": 50, "LocalLags": 25,
                 "Folds": 2, "Method": TITLES["penalty" if single else name],
                 **self.setting.fit}
        if single:
            return dict(paper, **self["penalty"].chosen, Starts=1, Seed=int(name[-1]),
                        StartFrom="K-Means" if "kmeans" in name else "Connected Sites",
                        ComputeErrors=0)
        paper.update(self.pilot[name].chosen if self.pilot else {})
        return dict(paper, LocalLags=10) if name == "flat" else paper


def fit(folder: Path, record: Any, properties: dict[str, Any]) -> None:
    print(f"Fitting {folder}", file=sys.stderr, flush=True)
    graph = simple.MultiscaleGraph(Input=record, **properties)
    table = fetch(graph, 3).VTKObject
    summary = {table.GetValue(row, 0).ToString(): table.GetValue(row, 1).ToString()
               for row in range(table.GetNumberOfRows())}
    if not fetch(graph, 1).GetNumberOfPoints():
        raise SystemExit(f"The run {folder} failed. {summary.get('Reason', '')}")
    folder.mkdir(parents=True, exist_ok=True)
    for port, name in ((0, "global.vtp"), (1, "local.vtp")):
        simple.SaveData(str(folder / name), simple.OutputPort(graph, port))
    (folder / "summary.json").write_text(json.dumps(summary, indent=1))
    simple.Delete(graph)
