# SPDX-License-Identifier: BSD-3-Clause
"""The demo's page for a client: one HTML file. All numbers come from the plugin's filters."""
import math
from html import escape
from pathlib import Path
from typing import Any, Callable, Optional

import numpy as np
from paraview import simple

import drawings
from drawings import BLUE, GREY, ORANGE, Chart
from scenes import fetch

MOST_CHARTS = 300     # In one section: a browser is slow with more.
METRES_PER_DEGREE = 111_195
POOR_EFFICIENCY = 0.7
STYLE = """body{font:15px/1.45 sans-serif;color:#1a1a1f;max-width:920px;margin:2em auto;padding:1em}
h2{border-bottom:1px solid #ccc;margin-top:1.8em}svg{max-width:100%;break-inside:avoid}
table{border-collapse:collapse;margin:1em 0;font-size:14px}
td,th{white-space:pre-line;padding:.2em 1em .2em 0;text-align:left;
border-bottom:1px solid #e4e4e8}"""

# Sets the user's properties on a filter, runs it, and returns its errors and its warnings.
Runner = Callable[[Any], list[list[str]]]


def texts(array: Any) -> list[str]:
    return [array.GetValue(i) for i in range(array.GetNumberOfValues())]


def number(value: float) -> str:
    if not math.isfinite(value):
        return "cannot tell"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"


def table(header: list[str], rows: list[list[str]]) -> str:
    def line(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
    return "<table>" + line(header, "th") + "".join(line(row, "td") for row in rows) + "</table>"


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def bullets(items: list[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in dict.fromkeys(items)) + "</ul>"


def estimate(arrays: Any, name: str, row: int) -> str:
    value, lower, upper = (arrays[name + end][row] for end in ("", "Lower", "Upper"))
    if math.isnan(value) or value == 0:
        return "–"
    return number(value) + ("" if math.isnan(lower) else f" ({number(lower)} to {number(upper)})")


def event(arrays: Any, name: str, row: int, absent: tuple[str, str, str]) -> str:
    """A date, or else a time, with its interval. `absent` stands for each of the three if NaN."""
    def text(end: str, otherwise: str) -> str:
        time = arrays[f"{name}Time{end}"][row]
        if math.isnan(time):
            return otherwise
        dates = f"{name}Date{end}"
        return arrays[dates].GetValue(row) if dates in arrays.keys() else f"{time:.6g}"
    parts = [text(*pair) for pair in zip(("", "Lower", "Upper"), absent)]
    certain = len(set(parts)) == 1 or tuple(parts[1:]) == absent[1:]
    return parts[0] if certain else "{}\n({} to {})".format(*parts)


class Page:
    def __init__(self, record: Any, graph: Any, run: Runner) -> None:
        self.record, self.graph, self.run = record, graph, run
        self.local = simple.OutputPort(graph, 1)
        self.sites = fetch(graph, 1)
        self.names = texts(self.sites.PointData["Site"])
        self.geographic = bool(self.sites.FieldData["Geographic"][0])
        self.length = "m" if self.geographic else self.field("LengthUnit") or "map units"
        self.time = self.field("TimeUnit") or "time units"
        self.samples: dict[str, np.ndarray] = {}
        self.unknowns: list[str] = []
        self.faults = self.field("Report").splitlines()

    def field(self, name: str) -> str:
        fields = self.sites.FieldData
        return fields[name].GetValue(0) if name in fields.keys() else ""

    def ask(self, proxy: Any, *ports: int) -> Optional[list[Any]]:
        """The filter's outputs, or nothing if it refuses. What it says goes on the page."""
        errors, warnings = self.run(proxy)
        self.unknowns += errors + warnings
        outputs = None if errors else [fetch(proxy, port) for port in ports]
        simple.Delete(proxy)
        return outputs

    def units(self) -> str:
        """What the charts' axes count in."""
        value = self.field("ValueUnit")
        years = ", or calendar years on a long axis" if self.field("TimeOrigin") else ""
        return f"Times are in {self.time}{years}." + (f" Values are in {value}." if value else "")

    def time_ticks(self, begin: float, end: float) -> list[tuple[float, str]]:
        """Years on a long record with dates, and else the record's own times."""
        origin, days = self.field("TimeOrigin")[:10], {"days": 1, "hours": 1 / 24}.get(self.time, 0)
        year = 365.25
        if not origin or days * (end - begin) < 3 * year:
            return [(time, f"{time:g}") for time in drawings.ticks(begin, end)]
        zero = 1970 + np.datetime64(origin).astype(int) / year
        return [((tick - zero) * year / days, f"{tick:.0f}")
                for tick in drawings.ticks(zero + begin * days / year, zero + end * days / year)]

    def flat(self, point: Any) -> complex:
        if not self.geographic:
            return complex(point[0], point[1])
        latitude = math.radians(np.nanmean(self.sites.Points[:, 1]))
        return METRES_PER_DEGREE * complex(point[0] * math.cos(latitude), point[1])

    def map(self, sources: Any) -> str:
        cells = self.sites.CellData
        edges = list(zip(cells["Source"], cells["Target"])) if self.sites.GetNumberOfCells() else []
        marks = list(zip(texts(sources.PointData["Site"]), map(self.flat, sources.Points),
                         sources.PointData["PositionRadius"])) if sources else []
        key = " A source is orange." if marks else ""
        if any(0 < radius < math.inf for _, _, radius in marks):
            key += " The chance that it lies within its pale circle is 90%."
        north = self.geographic or bool(self.field("CoordinateSystem"))
        return paragraph("An arrow says that what passes one site arrives at the next." + key) + \
            drawings.site_map(list(zip(self.names, map(self.flat, self.sites.Points))), edges,
                              marks, self.length, north)

    def sources(self, found: Any) -> str:
        arrays, rows = found.PointData, []
        for row, (name, note) in enumerate(zip(texts(arrays["Site"]), texts(arrays["Note"]))):
            radius, digits = arrays["PositionRadius"][row], 5 if self.geographic else 1
            place = ", ".join(f"{value:.{digits}f}" for value in found.Points[row, :2])
            rows.append([name, arrays["Kind"].GetValue(row), f"{arrays['Share'][row]:.0%}",
                         place if math.isfinite(radius) else "cannot tell",
                         number(radius) if radius else "–",
                         event(arrays, "Start", row, ("cannot tell", "earlier", "later"))])
            self.unknowns += [f"{name}: {note}"] if note else []
            if radius:
                self.unknowns.append(f"The travel times from {name} hold for its likeliest place.")
        unit = "" if "StartDate" in arrays.keys() else f"{self.time}, "
        return table(["Source", "Kind", "Share", "Position", f"Within ({self.length})",
                      f"Began ({unit}90% interval)"], rows)

    def breakthroughs(self) -> str:
        outputs = self.ask(simple.GraphBreakthroughs(Input=self.local), 0)
        if not outputs:
            return ""
        columns = outputs[0].RowData
        pairs = zip(texts(columns["Source"]), texts(columns["Site"]))
        quantities = {"Delay": f"Delay ({self.time})",
                      "Speed": f"Speed ({self.length}/{self.time.removesuffix('s')})",
                      "Dispersivity": f"Dispersivity ({self.length})"}
        if np.isfinite(columns["MassRecovered"]).any():
            quantities["MassRecovered"] = "Mass recovered"
        return table(["Source", "Site", *quantities.values()],
                     [[*pair, *(estimate(columns, name, row) for name in quantities)]
                      for row, pair in enumerate(pairs)])

    def forecast(self) -> str:
        futures = []
        for scenario in ("Continue", "Stop"):
            proxy = simple.GraphForecast(Input=self.record, Graph=self.local)
            proxy.Scenario = scenario
            outputs = self.ask(proxy, 0, 1)
            if not outputs:
                return ""
            futures.append((outputs[0].PointData, outputs[1].RowData))
            limit = proxy.Limit
        self.unknowns.append("The forecast takes the flow and the pumping to stay as they are, and "
                             "no new source to appear.")
        going, stopped = (arrays for arrays, _ in futures)
        never = ("not in the forecast", "later", "later")
        rows = [[name, event(going, "Limit", site, never), event(stopped, "Limit", site, never),
                 "–" if math.isnan(stopped["LimitTimeLower"][site] + stopped["Peak"][site])
                 else event(stopped, "Clear", site, never)]
                for site, name in enumerate(self.names)
                if np.isfinite([going[f"LimitTime{end}"][site] for end in ("", "Lower")]).any()]
        limits = table(["Site", f"Passes {limit:g} if the sources go on", "If they stop",
                        "Below it again if they stop"], rows) if rows else paragraph(
            f"No site passes {limit:g} within the forecast." if limit else "No limit was given.")
        return limits + paragraph(
            "Orange: the sources go on at their recent level. Blue: they stop. The shaded bands "
            f"hold 90%, and dots are samples. {self.units()}") + "".join(
            self.future_of(site, [curves for _, curves in futures], limit)
            for site in range(min(len(self.names), MOST_CHARTS)))

    def future_of(self, site: int, futures: list[Any], limit: float) -> str:
        # By position, since a site that is called Time has its column under another name.
        name, times = futures[0].keys()[1 + site], futures[0]["Time"]
        if self.names[site] not in self.samples or np.isnan(futures[0][name]).all():
            return ""
        ends = [end for end in (" (lower)", " (upper)") if name + end in futures[0].keys()]
        samples = self.samples[self.names[site]]
        values = [curves[name + end] for curves in futures for end in ["", *ends]]
        chart = Chart(self.names[site], times, np.concatenate([*values, samples[1]]),
                      self.time_ticks)
        for curves, colour in zip(futures[::-1], (BLUE, ORANGE)):
            if ends:
                chart.band(times, curves[name + ends[0]], curves[name + ends[1]], colour)
            chart.line(times, curves[name], colour)
        if limit and chart.values[0] < limit < chart.values[1]:
            chart.line(chart.times, [limit] * 2, GREY, "4 3")
        chart.dots(samples[0], samples[1])
        return chart.svg()

    def fitted_curves(self, few_sources: bool) -> str:
        outputs = self.ask(simple.GraphPrediction(Input=self.record, Graph=self.local), 1, 2)
        if not outputs:
            return ""
        samples, misfits = (output.RowData for output in outputs)
        owners = np.array(texts(samples["Site"]))
        columns = np.array([samples[name] for name in ("Time", "Measured", "Predicted")])
        charts = []
        for site, name in enumerate(self.names[:MOST_CHARTS]):
            if not (own := columns[:, owners == name]).size:
                self.unknowns.append(f"{name} has no usable samples.")
                continue
            self.samples[name] = own
            chart = Chart(f"{name}: misfit {number(misfits['Misfit'][site])}", own[0], own[1:],
                          self.time_ticks)
            chart.dots(own[0], own[1])
            chart.line(own[0], own[2], ORANGE)
            charts.append(chart.svg())
            # A clean well has only noise to explain, and that is no fault.
            noise = np.diff(own[1]).var() / 2 if own.shape[1] > 2 else math.inf
            if few_sources and misfits["Efficiency"][site] < POOR_EFFICIENCY and \
                    own[1].var() > 2 * noise:
                self.faults.append(f"The model fits {name} poorly.")
        line = "the fitted curve" if few_sources else "each value as forecast from those before it"
        cut = f" These are the first {MOST_CHARTS} sites." if self.names[MOST_CHARTS:] else ""
        return paragraph(f"Dots are samples, and the line is {line}. The misfit is the root mean "
                         f"square of their difference. {self.units()}{cut}") + \
            "".join(charts)

    def html(self, title: str) -> str:
        columns = fetch(self.graph, 3).RowData
        summary = list(zip(texts(columns["Name"]), texts(columns["Value"])))
        self.faults += [value for name, value in summary if name == "Warning"]
        few_sources = ("TracerTest", "Yes") in summary
        found = self.ask(simple.GraphSources(Input=self.local), 0) if few_sources else None
        if not few_sources:
            self.unknowns.append("Where the sources are, and what the sites will measure: the "
                                 "signal enters at too many places to tell them apart.")
        fitted = self.fitted_curves(few_sources)
        sections = {
            "Map": self.map(found[0] if found else None),
            "Sources": self.sources(found[0]) if found else "",
            "Forecast": self.forecast() if found else "",
            "Travel from the sources": self.breakthroughs() if found else "",
            "Measured and fitted": fitted,
            "The record and its faults": bullets(self.faults or ["None was found."]),
            "What the record cannot tell": bullets(
                [*self.unknowns, "Anything about water that passes between or beyond the sites."])}
        body = "".join(f"<h2>{name}</h2>{part}" for name, part in sections.items() if part)
        return (f'<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"/><title>'
                f"{escape(title)}</title><style>{STYLE}</style></head><body>"
                f"<h1>{escape(title)}</h1>{body}</body></html>\n")


def write(path: Path, title: str, record: Any, graph: Any, run: Runner) -> None:
    path.write_text(Page(record, graph, run).html(title), encoding="utf-8")
