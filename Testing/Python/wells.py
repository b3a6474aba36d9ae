# SPDX-License-Identifier: BSD-3-Clause
"""The sample in Data/Wells, whose graph is beyond doubt."""
import csv

from paraview import simple

import harness

FOLDER = harness.DATA / "Wells"


def rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


SITES = rows(FOLDER / "sites.csv")
TRUTH = {(row["source"], row["target"]): row for row in rows(FOLDER / "truth.csv")}


def write(path, table):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, table[0])
        writer.writeheader()
        writer.writerows(table)
    return path


def read(sites=FOLDER / "sites.csv", series=FOLDER / "series.csv"):
    return simple.StationSeriesReader(FileName=str(series), SitesFile=str(sites))


def fit(source=None, **properties):
    return simple.MultiscaleGraph(Input=source or read(), **properties)


def edges(graph):
    """The local edges by the names of their ends."""
    local = harness.fetch(graph, 1)
    names = harness.texts(local.PointData["Site"])
    return [(names[source], names[target])
            for source, target in zip(local.CellData["Source"], local.CellData["Target"])]


def summary(graph):
    table = harness.fetch(graph, 3).RowData
    return dict(zip(harness.texts(table["Name"]), harness.texts(table["Value"])))


def draw(picture, *graphs, elevation=0):
    """Saves what Show gives by default, with a legend, and returns the view."""
    view = simple.CreateRenderView(ViewSize=[720, 420], OrientationAxesVisibility=0)
    for graph in graphs:
        display = simple.Show(graph, view)
        display.Representation = "Graph Arrows"
        display.SetScalarBarVisibility(view, True)
        display.LookupTable.RescaleTransferFunction(0, 30)
    view.CameraFocalPoint, view.CameraPosition = [660, 380, 0], [660, 380, 1750]
    view.GetActiveCamera().Elevation(elevation)
    simple.SaveScreenshot(picture, view)
    return view
