# SPDX-License-Identifier: BSD-3-Clause
"""The experiment's pictures."""
import colorsys
from pathlib import Path
from typing import Any, NamedTuple, Optional

import numpy as np
from paraview import simple
from vtkmodules.numpy_interface import dataset_adapter
from vtkmodules.vtkCommonDataModel import vtkTable

from canvas import INK, Canvas
from measures import matching
from runs import HORIZON, TITLES, Trial, Truth, means

WIDTH = 1400
COLOURS = [(0.84, 0.37, 0.0), (0.0, 0.45, 0.7), (0.0, 0.62, 0.45)]
NO_EDGES = np.empty((0, 2), dtype=int)


class Panel(NamedTuple):
    """Components get a numbered node if `coarse` is given. Sites of no component are white."""

    title: str
    labels: np.ndarray
    coarse: Optional[np.ndarray] = None
    fine: np.ndarray = NO_EDGES


def source(data: Any) -> Any:
    producer = simple.TrivialProducer()
    producer.GetClientSideObject().SetOutput(data)
    producer.UpdatePipeline()
    return producer


def hue(label: int) -> tuple[float, float, float]:
    """Successive labels lie far apart on the colour wheel."""
    if label < 0:
        return 1, 1, 1
    return colorsys.hsv_to_rgb(0.382 * label % 1, (0.85, 0.5)[label // 2 % 2], 0.95)


def show_aquifer(truth: Truth, view: Any, place: list[float], opacity: float) -> None:
    display = simple.Show(source(truth.aquifer.VTKObject), view, Representation="Surface",
                          Ambient=1, Diffuse=0, Position=place, Opacity=opacity)
    simple.ColorBy(display, ("CELLS", "Permeability"))
    low, high = np.quantile(truth.aquifer.CellData["Permeability"], [0.02, 0.98])
    simple.SetProperties(display.LookupTable, AutomaticRescaleRangeMode="Never", ColorSpace="Lab",
                         RGBPoints=[low, 0.98, 0.97, 0.94, high, 0.35, 0.62, 0.74])
    display.LookupTable.UseLogScale = 1


def draw_graphs(points: np.ndarray, panel: Panel, canvas: Canvas) -> None:
    for point, label in zip(points, panel.labels):
        canvas.disc(point, 0.6, hue(label))
    for tail, tip in points[panel.fine]:
        canvas.arrow(tail, tip, 0.13, 0.5)
    if panel.coarse is not None:
        centres = means(points, panel.labels)
        for tail, tip in centres[panel.coarse]:
            canvas.arrow(tail, tip, 0.5, 1.9)
        for label, centre in enumerate(centres):
            canvas.disc(centre, 1.8, hue(label))
            canvas.number(centre, label, 1.5)


def draw_maps(truth: Truth, panels: list[Panel], path: Path) -> None:
    """Two panels to a row, each over the true permeability."""
    left, right, bottom, top = truth.aquifer.GetBounds()[:4]
    across, up, rows = 1.04 * (right - left), 1.14 * (top - bottom), len(panels) // 2
    view = simple.CreateRenderView(
        ViewSize=[WIDTH, round(WIDTH * rows * up / (2 * across))], OrientationAxesVisibility=0,
        UseColorPaletteForBackground=0, Background=[1, 1, 1], CameraParallelProjection=1)
    canvas = Canvas()
    for index, panel in enumerate(panels):
        column, row = index % 2, rows - 1 - index // 2
        place = [(column + 0.02) * across - left, (row + 0.02) * up - bottom, 0]
        show_aquifer(truth, view, [*place[:2], -0.1 * up], 1 if "Permeab" in panel.title else 0.5)
        canvas.origin = complex(*place[:2])
        draw_graphs(truth.points, panel, canvas)
        simple.Show(simple.Text(Text=panel.title), view, Color=INK, FontSize=18,
                    Justification="Left", WindowLocation="Any Location",
                    Position=[(column + 0.02) / 2, (row + 0.91) / rows])
    simple.Show(source(canvas.surface()), view, Representation="Surface", Ambient=1, Diffuse=0,
                ColorArrayName=["CELLS", "Colour"], MapScalars=0,
                LookupTable=simple.GetColorTransferFunction("Colour"))
    simple.Render(view)  # The first rendering resets the camera.
    view.CameraParallelScale = rows * up / 2
    view.CameraFocalPoint = [across, rows * up / 2, 0]
    view.CameraPosition = [across, rows * up / 2, 5 * across]
    simple.SaveScreenshot(str(path), view)
    simple.Delete(view)


def figure1(trial: Trial, path: Path) -> None:
    own, lasso, flat = trial["penalty"], trial["lasso"], trial["flat"]
    draw_maps(trial.truth, [
        Panel("(a) Permeability and sites", flat.components),
        Panel("(b) The connected start", own.start, NO_EDGES),
        Panel("(c) Convection-Diffusion Penalty: global graph", own.components, own.coarse),
        Panel("(d) Convection-Diffusion Penalty: local graph", own.components, fine=own.fine),
        Panel("(e) Group LASSO: both graphs", lasso.components, lasso.coarse, lasso.fine),
        Panel("(f) Flat VAR", flat.components, fine=flat.fine)], path)


def appendix_f(trial: Trial, path: Path) -> None:
    """The colours of each start are matched to those of the first."""
    panels, starts = [], trial.starts("kmeans")
    for number, run in enumerate(starts, 1):
        match = matching(run.components, starts[0].components)
        panels += [Panel(f"Start {number}: k-means", match[run.start]),
                   Panel(f"Start {number}: components and global graph", match[run.components],
                         match[run.coarse])]
    draw_maps(trial.truth, panels, path)


def figure2(trial: Trial, path: Path) -> None:
    truth = trial.truth
    site, target = truth.far_pair()
    mean, lower, upper = truth.responses[site][:, target]
    lines: dict[str, tuple[np.ndarray, Any, Optional[str]]] = {
        "Truth": (mean, INK, None), "90% band": (lower, INK, "90% band"), "Upper": (upper, INK, "")}
    for name, colour in zip(("penalty", "lasso", "flat"), COLOURS):
        lines[TITLES[name]] = (trial[name].respond(truth.names, site)[target], colour, None)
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
