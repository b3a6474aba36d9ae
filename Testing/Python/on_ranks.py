# SPDX-License-Identifier: BSD-3-Clause
"""Run by pvbatch for TestRanks.py. Writes what it finds to the JSON file that it is given."""
import json
import sys
from pathlib import Path

import numpy as np
from paraview import servermanager, simple

import harness
import wells


def edges(graph):
    local = harness.fetch(graph, 1)
    names, cells = harness.texts(local.PointData["Site"]), local.CellData
    arrays = [cells[name].tolist() for name in ("Gain", "Delay", "Score", "Confidence")]
    return {f"{names[source]} {names[target]}": np.nan_to_num(values).tolist()
            for source, target, *values in zip(cells["Source"], cells["Target"], *arrays)}


def table(proxy, port=0):
    rows = harness.fetch(proxy, port).RowData
    return {name: np.nan_to_num(rows[name]).tolist() for name in rows.keys()}


def points(graph):
    graph.UpdatePipeline()
    return graph[1].GetDataInformation().GetNumberOfPoints()


results = {"ranks": servermanager.ActiveConnection.GetNumberOfDataPartitions()}

simulator = simple.TracerSimulator(NumberOfSites=30, NumberOfSteps=1500)
graph = simple.MultiscaleGraph(Input=simulator, Replicates=10)
results["simulated"] = edges(graph)
results["response"] = table(simple.GraphImpulseResponse(Input=graph[1], Horizon=30), 1)
results["kernel"] = table(simple.GraphEdgeKernel(Input=graph[1]))
results["prediction"] = table(simple.GraphPrediction(Input=simulator, Graph=graph[1]))

graph.NumberOfComponents = -1
results["points after error"] = points(graph)
graph.NumberOfComponents = 0
results["after error"] = edges(graph)
graph.EdgePrice = 40
results["changed"] = edges(graph)
results["fresh"] = edges(simple.MultiscaleGraph(Input=simulator, Replicates=10, EdgePrice=40))

graph = simple.MultiscaleGraph(Input=simulator, Replicates=10)
algorithm = graph.GetClientSideObject()
observer = algorithm.AddObserver(
    "ProgressEvent", lambda *_: algorithm.SetAbortExecute(0.3 < algorithm.GetProgress() < 1))
results["points after abort"] = points(graph)
algorithm.RemoveObserver(observer)
graph.Threads = 1
results["after abort"] = edges(graph)

saved = Path(f"graph{results['ranks']}.vtp")
simple.SaveData(str(saved), graph[1])
results["saved"] = saved.read_text().count('Name="MultiscaleModel"')

results["read"] = edges(wells.fit())
results["group lasso"] = edges(wells.fit(
    Method="Group LASSO", NumberOfComponents=3, Folds=3, GlobalLags=8, LocalLags=8))

# A parallel reader deals the pieces of each step out to the ranks.
pieces = simple.PVDReader(FileName="parts.pvd")
for name, source in (("whole", wells.read(series="whole.csv")), ("partitioned", pieces)):
    graph = wells.fit(source, Signal="Value", Replicates=0)
    results[name] = edges(graph)
    results[f"{name} prediction"] = table(simple.GraphPrediction(
        Input=source, Graph=graph[1], Signal="Value", Site=wells.SITES[10]["site"]))
marked = simple.ProcessIdScalars(Input=pieces)
results["pieces"] = int(marked.PointData["ProcessId"].GetRange()[1]) + 1

Path(sys.argv[1]).write_text(json.dumps(results))
