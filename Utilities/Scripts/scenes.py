# SPDX-License-Identifier: BSD-3-Clause
"""The demo's two pictures. The plugin draws the map; this adds framing and captions."""
import math
from pathlib import Path
from typing import Any, Optional

import numpy as np
from paraview import servermanager, simple
from vtkmodules.numpy_interface import dataset_adapter

WIDTH, HEIGHT = 1600, 1000
FEW_SITES = 60
INK = [0.1, 0.1, 0.12]
GREY = [0.7, 0.7, 0.73]

# Shares of a view that the title above and the legends below keep for themselves.
TOP, BOTTOM, SIDE = 0.115, 0.115, 0.03
NAME_PIXELS = 55


def fetch(proxy: Any, port: int) -> Any:
    return dataset_adapter.WrapDataObject(servermanager.Fetch(proxy, idx=port))


def is_geographic(graph: Any) -> bool:
    return bool(fetch(graph, 1).FieldData["Geographic"][0])


class Map:
    """Where the sites lie, and the simulated aquifer beneath them if there is one."""

    def __init__(self, graph: Any, aquifer: Optional[Any]) -> None:
        self.graph, self.aquifer = graph, aquifer
        self.coarse, self.fine = fetch(graph, 0), fetch(graph, 1)
        self.time_unit = self.fine.FieldData["TimeUnit"].GetValue(0)
        self.time_colours = list(simple.GetColorTransferFunction("Delay").RGBPoints)
        self.points = np.array(self.fine.Points)
        self.names = "name" if "name" in self.fine.PointData.keys() else "Site"
        self.east = 1.0
        if is_geographic(graph):
            # As the arrows show it: flat, and narrowed about its middle.
            middle = (self.points.min(axis=0) + self.points.max(axis=0)) / 2
            self.east = math.cos(math.radians(middle[1]))
            self.points = (self.points - middle) * [self.east, 1, 0] + middle * [1, 1, 0]
        if aquifer:
            self.points = np.reshape(aquifer.GetDataInformation().GetBounds(), (3, 2)).T
        self.size = float(np.linalg.norm(np.ptp(self.points, axis=0))) or 1.0
        self.ball = min(0.05, 0.5 / len(self.fine.Points) ** 0.5) * self.size
        self.deep = np.ptp(self.points[:, 2]) > 0.02 * self.size

    def timed(self, title: str) -> str:
        return f"{title} ({self.time_unit})" if self.time_unit else title

    def flattened(self, source: Any, name: str) -> Any:
        """Heights in metres would dwarf a map in degrees."""
        if not is_geographic(self.graph):
            return source
        flat = simple.Transform(registrationName=f"{name} on a map", Input=source)
        flat.Transform.Scale = [1, 1, 1e-9]
        return flat

    def view(self, width: int) -> Any:
        """A view of the whole map, from above unless the sites differ in depth."""
        view = simple.CreateRenderView(
            ViewSize=[width, HEIGHT], UseColorPaletteForBackground=0, Background=[1, 1, 1],
            OrientationAxesVisibility=int(self.deep), OrientationAxesLabelColor=INK,
            InteractionMode="3D" if self.deep else "2D", CameraParallelProjection=1)
        if self.aquifer:
            show_permeability(self.aquifer, view)
        return view

    def frame(self, view: Any) -> None:
        towards_eye = np.array([0.25, -0.8, 0.55] if self.deep else [0, 0, 1.0])
        towards_eye /= np.linalg.norm(towards_eye)
        right = np.cross([0, 0, 1] if self.deep else [0, 1, 0], towards_eye)
        right /= np.linalg.norm(right)
        axes = np.array([right, np.cross(towards_eye, right), towards_eye])
        seen = self.points @ axes.T
        across, up, _ = np.ptp(seen, axis=0) + (0 if self.aquifer else 2.4 * self.ball)
        pixels = view.ViewSize[0] * (1 - 2 * SIDE) - (0 if self.aquifer else 2 * NAME_PIXELS)
        height = max(up / (1 - TOP - BOTTOM), across * HEIGHT / pixels)
        centre = (seen.min(axis=0) + seen.max(axis=0)) / 2 @ axes
        simple.Render(view)  # The first rendering resets the camera.
        view.CameraParallelScale = height / 2
        view.CameraViewUp = axes[1].tolist()
        view.CameraFocalPoint = view.CenterOfRotation = centre.tolist()
        view.CameraPosition = (centre + 3 * self.size * towards_eye).tolist()


def caption(view: Any, title: str, explanation: str) -> None:
    for text, height, size in ((title, 0.95, 28), (explanation, 0.895, 18)):
        simple.Show(simple.Text(registrationName="Caption", Text=text), view, Color=INK,
                    FontSize=size, Bold=int(text == title), Justification="Left",
                    WindowLocation="Any Location", Position=[SIDE, height])


def legend(display: Any, view: Any, title: str, left: float, ticks: list[float]) -> None:
    display.SetScalarBarVisibility(view, True)
    simple.SetProperties(
        simple.GetScalarBar(display.LookupTable, view), Title=title, ComponentTitle="",
        AutoOrient=0, Orientation="Horizontal", WindowLocation="Any Location",
        Position=[left, 0.02], ScalarBarLength=0.36, ScalarBarThickness=16, TitleColor=INK,
        LabelColor=INK, TitleFontSize=18, LabelFontSize=16, AddRangeLabels=0,
        UseCustomLabels=1, CustomLabels=ticks, AutomaticLabelFormat=0, LabelFormat="%g")


def logarithmic(colours: Any, values: np.ndarray) -> list[float]:
    """Spans a colour map over most of the values, and returns round numbers to label it with."""
    positive = np.asarray(values)[np.asarray(values) > 0]
    low, high = np.quantile(positive, [0.02, 0.98]) if positive.size else (1, 1)
    digits = (1,) if high > 300 * low else (1, 2, 5)
    rounds = [digit * 10.0 ** power for digit in digits
              for power in range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 2)]
    first = max(value for value in rounds if value <= low)
    last = min(value for value in rounds if value >= high and value > first)
    colours.AutomaticRescaleRangeMode = "Never"
    colours.RescaleTransferFunction(first, last)
    colours.MapControlPointsToLogSpace()
    colours.UseLogScale = 1
    return sorted(value for value in rounds if first <= value <= last)


def colour_by_time(site_map: Map, display: Any, view: Any, title: str, times: np.ndarray) -> None:
    simple.SetProperties(display.LookupTable, UseLogScale=0, RGBPoints=site_map.time_colours,
                         ColorSpace="Lab")
    legend(display, view, site_map.timed(title), SIDE, logarithmic(display.LookupTable, times))


def show_permeability(aquifer: Any, view: Any) -> None:
    display = simple.Show(aquifer, view, Representation="Surface", Ambient=1, Diffuse=0)
    simple.ColorBy(display, ("CELLS", "Permeability"))
    display.LookupTable.UseLogScale = 0
    display.LookupTable.RGBPoints = [0, 0.98, 0.97, 0.94, 0.4, 0.93, 0.94, 0.92, 1, 0.5, 0.72, 0.8]
    display.LookupTable.ColorSpace = "Lab"
    values = fetch(aquifer, aquifer.Port).CellData["Permeability"]
    legend(display, view, "Permeability (unknown to the fit)", 0.6,
           logarithmic(display.LookupTable, values))


def arrange(name: str, *views: Any) -> Any:
    """One view, or two side by side."""
    layout = simple.CreateLayout(name)
    if views[1:]:
        layout.SplitHorizontal(0, views[0].ViewSize[0] / WIDTH)
    for place, view in enumerate(views, start=len(views) - 1):
        layout.AssignView(place, view)
    return layout


def graph_view(site_map: Map, sources: list[Any], names: int, *captions: str) -> Any:
    view = site_map.view(WIDTH)
    for source in sources:
        display = simple.Show(source, view, Representation="Graph Arrows", NameFontSize=14)
        simple.ColorBy(display, ("CELLS", "Delay"))
    simple.SetProperties(display, NumberOfNames=names, NameArray=site_map.names)
    delays = [delay for graph in (site_map.coarse, site_map.fine)
              for delay in graph.CellData["Delay"]]
    if delays:
        colour_by_time(site_map, display, view, "Travel time", np.array(delays))
    caption(view, *captions)
    site_map.frame(view)
    return view


def graphs(site_map: Map) -> Any:
    coarse, fine = (simple.OutputPort(site_map.graph, port) for port in (0, 1))
    sites, regions = site_map.fine.GetNumberOfPoints(), site_map.coarse.GetNumberOfPoints()
    key = "The wider an arrow, the more it carries."
    colours = "A site has the colour of its region."
    if not regions:
        return arrange("Graphs", graph_view(site_map, [fine], 32, "What flows where", key))
    return arrange("Graphs", graph_view(
        site_map, [coarse, fine], 24 if sites > FEW_SITES else sites, "What flows where",
        f"Thin arrows join sites, and thick ones the numbered regions.\n{key} {colours}"))


def show_arrivals(site_map: Map, spill: Any, view: Any, highest: float) -> None:
    """Draws each site that is reached as a ball whose volume shows its peak."""
    sites = simple.ConvertToPointCloud(registrationName="Sites", CellGenerationMode="Vertex cells",
                                       Input=site_map.flattened(spill, "Response"))
    simple.Show(sites, view, Representation="Points", ColorArrayName=["POINTS", ""], PointSize=10,
                AmbientColor=GREY, DiffuseColor=GREY, Position=[0, 0, 1e-3 * site_map.size])
    reached = simple.Threshold(
        registrationName="Sites reached", Input=sites,
        Scalars=["POINTS", "Peak"], LowerThreshold=0.002 * highest, UpperThreshold=1e300)
    sized = simple.Calculator(registrationName="Sizes", Input=reached, ResultArrayName="Size",
                              Function=f"min(Peak / {highest!r}, 1) ^ (1 / 3)")
    balls = simple.Glyph(
        registrationName="Arrivals", Input=sized, GlyphType="Sphere", GlyphMode="All Points",
        OrientationArray=["POINTS", "No orientation array"], ScaleArray=["POINTS", "Size"],
        ScaleFactor=site_map.ball)
    balls.GlyphType.ThetaResolution = 32
    balls.GlyphTransform.Scale = [1 / site_map.east, 1, 1]
    display = simple.Show(balls, view, Ambient=1, Diffuse=0)
    display.Position = [0, 0, 0 if site_map.deep else 2 * site_map.ball]
    simple.ColorBy(display, ("POINTS", "ArrivalTime"))
    colour_by_time(site_map, display, view, "Arrival", fetch(reached, 0).PointData["ArrivalTime"])
    names = simple.Show(reached, view, Representation="Graph Arrows", ColorArrayName=["POINTS", ""])
    simple.SetProperties(names, NameFontSize=14, SiteSize=0, Position=[0, 0.95 * site_map.ball, 0],
                         NameArray=site_map.names, ShowDate=0,
                         NumberOfNames=20 if len(site_map.fine.Points) <= FEW_SITES else 10)


def ring_source(site_map: Map, source: str, view: Any) -> None:
    site = site_map.fine.PointData["Site"].LookupValue(source)
    if site >= 0:
        ring = simple.Disk(registrationName="Source", InnerRadius=0.6 * site_map.ball,
                           OuterRadius=0.72 * site_map.ball, CircumferentialResolution=48)
        place = np.multiply(site_map.fine.Points[site], [1, 1, not is_geographic(site_map.graph)])
        place[2] += 0 if site_map.deep else 3 * site_map.ball
        simple.Show(ring, view, DiffuseColor=INK, Position=place.tolist(),
                    Scale=[1 / site_map.east, 1, 1])


def true_response(site_map: Map, spill: Any, source: str) -> Optional[Any]:
    """The simulator's own curves, if there is one and it can answer the same question."""
    defaults = servermanager.filters.GraphImpulseResponse()
    if not site_map.aquifer or site_map.fine.PointData["Site"].LookupValue(source) < 0 or any(
            spill.GetPropertyValue(name) != defaults.GetPropertyValue(name)
            for name in ("ImpulseAt", "Direction", "Release", "ReleaseSize", "Retardation",
                         "HalfLife")):
        return None
    # A second simulator, since another source at the first would repeat the fit.
    truth = simple.TracerSimulator(registrationName="True response")
    truth.SMProxy.Copy(site_map.aquifer.SMProxy)
    simple.SetProperties(truth, SourceSite=source, NumberOfSteps=100)
    return simple.OutputPort(truth, 2)


def show_truth(truth: Any, fitted: Any, names: list[str], view: Any) -> None:
    """Dashed, in the colours of the fitted curves."""
    curves = simple.Show(truth, view, UseIndexForXAxis=0, XArrayName="Time")
    curves.SeriesVisibility = names
    curves.SeriesColor = list(fitted.SeriesColor)
    for setting, value in (("SeriesLineStyle", "2"), ("SeriesLineThickness", "5"),
                           ("SeriesLabel", "")):
        setattr(curves, setting, [item for name in names for item in (name, value)])


def chart(site_map: Map, spill: Any, truth: Optional[Any], width: int) -> Any:
    """The filter itself chooses and styles the curves. This cuts off their long tails."""
    view = simple.CreateXYPlotView(
        ViewSize=[width, HEIGHT], BottomAxisTitle=site_map.timed("\nTime since the release"),
        LeftAxisTitle="Response\n", LegendFontSize=16)
    curves = simple.Show(simple.OutputPort(spill, 1), view)
    # Lines do not grow with the picture, as letters do.
    curves.SeriesLineThickness = [{"2": "4", "1": "2"}.get(item, item) if place % 2 else item
                                  for place, item in enumerate(curves.SeriesLineThickness)]
    table = fetch(spill, 1).RowData
    strongest = spill.SMProxy.GetProperty("StrongestCurves")
    names = [strongest.GetElement(i) for i in range(strongest.GetNumberOfElements())]
    if truth:
        show_truth(truth, curves, names, view)
    top = np.max([table[name] for name in names], axis=0)
    end = table["Time"][np.flatnonzero(top >= 0.05 * top.max())[-1]]
    simple.SetProperties(view, BottomAxisUseCustomRange=int(end > 0), BottomAxisRangeMinimum=0,
                         BottomAxisRangeMaximum=1.2 * end)
    return view


def response(site_map: Map, spill: Any) -> Any:
    view = site_map.view(WIDTH * 11 // 16)
    simple.Show(site_map.flattened(simple.OutputPort(site_map.graph, 1), "Edges"), view,
                Representation="Surface", ColorArrayName=["POINTS", ""],
                DiffuseColor=GREY, LineWidth=2,
                Position=[0, 0, 1e-3 * site_map.size])
    show_arrivals(site_map, spill, view, spill.GetPropertyValue("HighestPeak") or 1.0)
    source = fetch(spill, 0).FieldData["Source"].GetValue(0)
    ring_source(site_map, source, view)
    truth = true_response(site_map, spill, source)
    question = "goes" if spill.Direction == "Downstream" else "came from"
    caption(view, f"Where a spill at {source} {question}",
            "The chosen site has a ring. The larger a ball, the higher the peak there.\n"
            "The chart has the strongest sites, with their bands."
            + (" The dashed curves are the truth." if truth else ""))
    site_map.frame(view)

    return arrange("Response", view, chart(site_map, spill, truth, WIDTH - view.ViewSize[0]))


def save(layout: Any, path: Path) -> None:
    """At twice the size, since the thinnest arrows would fall between the pixels."""
    layout.SetSize(WIDTH, HEIGHT)
    simple.SaveScreenshot(str(path), layout, ImageResolution=[2 * WIDTH, 2 * HEIGHT])
