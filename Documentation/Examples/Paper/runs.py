# SPDX-License-Identifier: BSD-3-Clause
"""The fits of the experiment, and the truth that they are held against."""
import json
from pathlib import Path
from typing import Any

import numpy as np
from paraview import servermanager, simple
from vtkmodules.numpy_interface import dataset_adapter

HORIZON = 200
TITLES = {"penalty": "Convection-Diffusion Penalty", "printed": "Equation 4 as printed",
          "lasso": "Group LASSO", "flat": "Flat VAR", "near": "Flat VAR, 24 nearest",
          "transport": "Transport"}


def fetch(proxy: Any, port: int = 0) -> Any:
    proxy.UpdatePipeline()
    return dataset_adapter.WrapDataObject(servermanager.Fetch(proxy, idx=port))


def curves(table: Any, names: list[str], suffix: str = "") -> np.ndarray:
    """One row per site."""
    return np.array([table.RowData[name + suffix][:HORIZON] for name in names])


class Truth:
    """What only the simulator knows."""

    def __init__(self, simulator: Any) -> None:
        self.simulator = simulator
        simulator.Horizon = HORIZON
        self.sites, self.aquifer = fetch(simulator, 0), fetch(simulator, 1)
        self.points = np.array(self.sites.Points)
        self.velocity = np.array(self.sites.PointData["TrueVelocity"])
        self.names = [self.sites.PointData["Site"].GetValue(i) for i in range(len(self.points))]
        # Releases at eight sites of the faster half, spread along the flow.
        speed = np.linalg.norm(self.velocity, axis=1)
        fast = np.flatnonzero(speed >= np.median(speed))
        self.responses = {int(site): self.respond(site)
                          for site in fast[np.arange(8) * len(fast) // 9]}

    def respond(self, site: int) -> np.ndarray:
        """The mean response and its 90% band, for a curve of unit area at the source."""
        self.simulator.SourceSite = self.names[site]
        table = fetch(self.simulator, 2)
        band = np.array([curves(table, self.names, end) for end in ("", " (lower)", " (upper)")])
        return band / band[0, site].sum()


class Run:
    """One fit. It is kept in a folder, since the graphs hold the whole model."""

    def __init__(self, folder: Path, record: Any, properties: dict[str, Any], refit: bool) -> None:
        if refit or not (folder / "summary.json").exists():
            fit(folder, record, properties)
        self.summary = json.loads((folder / "summary.json").read_text())
        self.coarse, self.fine = (simple.XMLPolyDataReader(FileName=[str(folder / name)])
                                  for name in ("global.vtp", "local.vtp"))
        self.spill = simple.GraphImpulseResponse(Input=self.fine, Horizon=HORIZON)
        self.components = np.array(fetch(self.fine).PointData["Component"])
        self.start = np.array(self.summary.get("StartComponents", "").split(), dtype=int)

    def edges(self, graph: Any) -> np.ndarray:
        """One row of source and target per edge."""
        data = fetch(graph)
        if not data.GetNumberOfCells():
            return np.empty((0, 2), dtype=int)
        return np.array([data.CellData["Source"], data.CellData["Target"]], dtype=int).T

    def respond(self, names: list[str], site: int) -> np.ndarray:
        """The response, for a curve of unit area at the source."""
        self.spill.SourceSite = names[site]
        response = curves(fetch(self.spill, 1), names)
        return response / response[site].sum()


def fit(folder: Path, record: Any, properties: dict[str, Any]) -> None:
    print(f"Fitting {folder.name}", flush=True)
    graph = simple.MultiscaleGraph(Input=record, **properties)
    table = fetch(graph, 3).VTKObject
    summary = {table.GetValue(row, 0).ToString(): table.GetValue(row, 1).ToString()
               for row in range(table.GetNumberOfRows())}
    if not fetch(graph, 1).GetNumberOfPoints():
        raise SystemExit(f"The run {folder.name} failed. {summary.get('Reason', '')}")
    folder.mkdir(exist_ok=True)
    for port, name in ((0, "global.vtp"), (1, "local.vtp"), (4, "validation.csv")):
        simple.SaveData(str(folder / name), simple.OutputPort(graph, port))
    (folder / "summary.json").write_text(json.dumps(summary, indent=1))
    simple.Delete(graph)
