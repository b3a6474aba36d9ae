# SPDX-License-Identifier: BSD-3-Clause
"""The experiment's pictures."""
from pathlib import Path
from typing import Any, Optional

import numpy as np
from paraview import simple
from vtkmodules.numpy_interface import dataset_adapter
from vtkmodules.vtkCommonDataModel import vtkPolyData, vtkTable

from measures import matching
from runs import HORIZON, TITLES, Run, Truth, fetch

INK = [0.1, 0.1, 0.12]
WIDTH = 1400
COLOURS = [(0.84, 0.37, 0.0), (0.0, 0.45, 0.7), (0.0, 0.62, 0.45)]

# A title, and the graphs to draw under it.
Panel = tuple[str, list[Any]]


def source(data: Any) -> Any:
    producer = simple.TrivialProducer()
    producer.GetClientSideObject().SetOutput(data)
    producer.UpdatePipeline()
    return producer


def relabelled(graph: Any, labels: np.ndarray, edges: bool) -> Any:
    """The sites of a local graph, in other components."""
    whole, copy = fetch(graph).VTKObject, vtkPolyData()
    if edges:
        copy.DeepCopy(whole)
    else:
        copy.SetPoints(whole.GetPoints())
    dataset_adapter.WrapDataObject(copy).PointData.append(labels.astype(np.int32), "Component")
    return source(copy)


def show_aquifer(truth: Truth, view: Any, place: list[float], opacity: float) -> None:
    display = simple.Show(source(truth.aquifer.VTKObject), view, Representation="Surface",
                          Ambient=1, Diffuse=0, Position=place, Opacity=opacity)
    simple.ColorBy(display, ("CELLS", "Permeability"))
    low, high = np.quantile(truth.aquifer.CellData["Permeability"], [0.02, 0.98])
    simple.SetProperties(display.LookupTable, AutomaticRescaleRangeMode="Never", ColorSpace="Lab",
                         RGBPoints=[low, 0.98, 0.97, 0.94, high, 0.35, 0.62, 0.74])
    display.LookupTable.UseLogScale = 1


def show_graph(graph: Any, view: Any, place: list[float]) -> None:
    data = fetch(graph)
    numbered = data.GetNumberOfCells() and not data.PointData.HasArray("Site")
    display = simple.Show(graph, view, Representation="Graph Arrows", Position=place)
    simple.SetProperties(display, NumberOfNames=100 if numbered else 0, NameFontSize=12,
                         ColorArrayName=["POINTS", ""], DiffuseColor=INK, AmbientColor=INK,
                         ArrowWidth=0.6 if numbered else 1,
                         SiteSize=0.6 if data.GetNumberOfPoints() > 100 else 1)


def draw_maps(truth: Truth, panels: list[Panel], path: Path) -> None:
    """Two panels to a row, each over the true permeability."""
    left, right, bottom, top = truth.aquifer.GetBounds()[:4]
    across, up, rows = 1.04 * (right - left), 1.14 * (top - bottom), len(panels) // 2
    view = simple.CreateRenderView(
        ViewSize=[WIDTH, round(WIDTH * rows * up / (2 * across))], OrientationAxesVisibility=0,
        UseColorPaletteForBackground=0, Background=[1, 1, 1], CameraParallelProjection=1)
    for index, (title, graphs) in enumerate(panels):
        column, row = index % 2, rows - 1 - index // 2
        place = [(column + 0.02) * across - left, (row + 0.02) * up - bottom, 0]
        show_aquifer(truth, view, [*place[:2], -0.1 * up], 1 if "Permeability" in title else 0.5)
        for graph in graphs:
            show_graph(graph, view, place)
        simple.Show(simple.Text(Text=title), view, Color=INK, FontSize=18, Justification="Left",
                    WindowLocation="Any Location",
                    Position=[(column + 0.02) / 2, (row + 0.91) / rows])
    simple.Render(view)  # The first rendering resets the camera.
    view.CameraParallelScale = rows * up / 2
    view.CameraFocalPoint = [across, rows * up / 2, 0]
    view.CameraPosition = [across, rows * up / 2, 5 * across]
    simple.SaveScreenshot(str(path), view)
    simple.Delete(view)


def figure1(truth: Truth, runs: dict[str, Run], path: Path) -> None:
    own, lasso = runs["penalty"], runs["lasso"]
    draw_maps(truth, [
        ("(a) Permeability and sites", [relabelled(own.fine, 0 * own.start - 1, False)]),
        ("(b) The k-means start", [relabelled(own.fine, own.start, False)]),
        ("(c) Convection-Diffusion Penalty: global graph", [own.coarse]),
        ("(d) Convection-Diffusion Penalty: local graph", [own.fine]),
        ("(e) Group LASSO: both graphs", [lasso.coarse, lasso.fine]),
        ("(f) Flat VAR", [runs["flat"].fine])], path)


def beyond(truth: Truth, runs: dict[str, Run], path: Path) -> None:
    draw_maps(truth, [(f"{TITLES[name]}: {scale} graph", [graph])
                      for name in ("printed", "transport")
                      for scale, graph in (("global", runs[name].coarse),
                                           ("local", runs[name].fine))], path)


def appendix_f(truth: Truth, starts: list[Run], path: Path) -> None:
    """The colours of each start are matched to those of the first."""
    panels: list[Panel] = []
    for number, run in enumerate(starts, 1):
        match = matching(run.components, starts[0].components)
        coarse = fetch(run.coarse)
        coarse.PointData["Component"][:] = match
        panels += [(f"Start {number}: k-means", [relabelled(run.fine, match[run.start], False)]),
                   (f"Start {number}: components and global graph",
                    [source(coarse.VTKObject), relabelled(run.fine, match[run.components], False)])]
    draw_maps(truth, panels, path)


def far_pair(truth: Truth) -> tuple[int, int]:
    """The strongest true response that peaks after 30 steps or more. No fit has a say in it."""
    peaks = {(site, target): curve.max() for site, band in truth.responses.items()
             for target, curve in enumerate(band[0]) if curve.argmax() >= 30}
    return max(peaks, key=peaks.__getitem__)


def figure2(truth: Truth, runs: dict[str, Run], names: list[str], path: Path) -> None:
    site, target = far_pair(truth)
    mean, lower, upper = truth.responses[site][:, target]
    lines: dict[str, tuple[np.ndarray, Any, Optional[str]]] = {
        "Truth": (mean, INK, None), "90% band": (lower, INK, "90% band"), "Upper": (upper, INK, "")}
    for name, colour in zip(names, COLOURS):
        lines[TITLES[name]] = (runs[name].respond(truth.names, site)[target], colour, None)
    table = dataset_adapter.WrapDataObject(vtkTable())
    for name, (values, _, _) in lines.items():
        table.RowData.append(values, name)

    view = simple.CreateXYPlotView(
        ViewSize=[900, 500], BottomAxisTitle="Steps since the release", LeftAxisTitle="Response",
        ChartTitle=f"At {truth.names[target]}, to an impulse at {truth.names[site]}",
        BottomAxisUseCustomRange=1, BottomAxisRangeMaximum=min(3 * mean.argmax(), HORIZON))
    display = simple.Show(source(table.VTKObject), view, SeriesVisibility=list(lines))
    styles: dict[str, list[str]] = {"Color": [], "Label": [], "LineThickness": []}
    for name, (_, colour, band) in lines.items():
        styles["Color"] += [name, *map(str, colour)]
        styles["Label"] += [name, name if band is None else band]
        styles["LineThickness"] += [name, "3" if band is None else "1"]
    simple.SetProperties(display, **{"Series" + key: value for key, value in styles.items()})
    simple.SaveScreenshot(str(path), view)
    simple.Delete(view)
