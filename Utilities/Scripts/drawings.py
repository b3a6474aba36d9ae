# SPDX-License-Identifier: BSD-3-Clause
"""Charts and a map as SVG, for a page that needs no other file and no script."""
import math
from html import escape
from typing import Any, Callable

import numpy as np

BLUE, ORANGE, INK, GREY = "#0072b2", "#d55e00", "#1a1a1f", "#8a8a92"
MOST_POINTS = 200  # Of a curve: about one per pixel.
MOST_NAMES = 60    # On the map: more would cover each other.


def round_step(span: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is at most `span`."""
    power = 10.0 ** math.floor(math.log10(span))
    return power * max(digit for digit in (1, 2, 5) if digit * power <= span * (1 + 1e-9))


def ticks(low: float, high: float) -> np.ndarray:
    step = round_step((high - low) / 2.5)
    return step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)


def label(x: float, y: float, text: str, anchor: str = "middle", colour: str = INK) -> str:
    return (f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">'
            f"{escape(text)}</text>")


def figure(width: int, height: int, parts: list[str]) -> str:
    return (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" font-size="11" font-family="sans-serif">{"".join(parts)}</svg>')


class Chart:
    """A small chart whose axes span the given times and values."""
    WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 300, 170, 48, 284, 22, 148

    def __init__(self, title: str, times: Any, values: Any,
                 time_ticks: Callable[[float, float], list[tuple[float, str]]]) -> None:
        self.times = np.nanmin(times), max(np.nanmax(times), np.nanmin(times) + 1e-9)
        low, high = np.nanmin(values), np.nanmax(values)
        low = 0 if 0 < low < 0.95 * high else low
        self.values = low, high + 0.05 * (high - low or abs(high) or 1)
        self.parts = [label(self.LEFT, 13, title, "start")]
        for value in ticks(*self.values):
            self.line(self.times, [value] * 2, "#e4e4e8")
            self.parts.append(label(self.LEFT - 4, self.y(value) + 4, f"{value:g}", "end", GREY))
        self.parts += [label(self.x(time), self.BOTTOM + 15, text, colour=GREY)
                       for time, text in time_ticks(*self.times)]

    def x(self, times: Any) -> Any:
        return np.interp(times, self.times, [self.LEFT, self.RIGHT])

    def y(self, values: Any) -> Any:
        return np.interp(values, self.values, [self.BOTTOM, self.TOP])

    def points(self, times: Any, values: Any) -> list[str]:
        rows = np.linspace(0, len(times) - 1, min(len(times), MOST_POINTS)).round().astype(int)
        return [f"{x:.1f},{y:.1f}" for x, y in zip(self.x(times)[rows], self.y(values)[rows])
                if math.isfinite(y)]

    def line(self, times: Any, values: Any, colour: str, dashes: str = "none") -> None:
        self.parts.append(f'<polyline points="{" ".join(self.points(times, values))}" fill="none" '
                          f'stroke="{colour}" stroke-width="1.4" stroke-dasharray="{dashes}"/>')

    def band(self, times: Any, lower: Any, upper: Any, colour: str) -> None:
        outline = self.points(times, lower) + self.points(times, upper)[::-1]
        self.parts.append(f'<polygon points="{" ".join(outline)}" fill="{colour}" opacity=".2"/>')

    def dots(self, times: Any, values: Any) -> None:
        path = "".join(f"M{point}h.1" for point in self.points(times, values))
        self.parts.append(
            f'<path d="{path}" stroke="{INK}" stroke-width="2.6" stroke-linecap="round"/>')

    def svg(self) -> str:
        return figure(self.WIDTH, self.HEIGHT, self.parts)


def site_map(sites: list[tuple[str, complex]], edges: list[tuple[int, int]],
             sources: list[tuple[str, complex, float]], unit: str, north: bool) -> str:
    """Places are x + iy in lengths. A source has the radius within which it lies."""
    width, margin = 900, 50
    known = [(name, at, radius) for name, at, radius in sources if math.isfinite(radius)]
    corners = np.array([at for _, at in sites if np.isfinite(at)] + [
        at + side * radius * (1 + 1j) for _, at, radius in known for side in (-1, 1)])
    span = max(np.ptp(corners.real), np.ptp(corners.imag) * 1.4) or 1.0
    scale = (width - 2 * margin) / span
    height = round(np.ptp(corners.imag) * scale + 2.4 * margin)

    def pixel(at: complex) -> complex:
        return complex(margin + (at.real - corners.real.min()) * scale,
                       margin + (corners.imag.max() - at.imag) * scale)

    def circle(at: complex, radius: float, style: str) -> str:
        return f'<circle cx="{at.real:.1f}" cy="{at.imag:.1f}" r="{radius:.1f}" {style}/>'

    parts = ['<marker id="head" viewBox="0 0 9 6" refX="13" refY="3" markerWidth="7" '
             f'markerHeight="5" orient="auto"><path d="M0,0L9,3L0,6z" fill="{BLUE}"/></marker>']
    for ends in edges:
        start, end = (pixel(sites[site][1]) for site in ends)
        parts.append(f'<path d="M{start.real:.1f},{start.imag:.1f}L{end.real:.1f},{end.imag:.1f}" '
                     f'stroke="{BLUE}" stroke-width="1.3" marker-end="url(#head)"/>')
    for name, at, radius in known:
        parts += [circle(pixel(at), radius * scale, f'fill="{ORANGE}" opacity=".2"'),
                  circle(pixel(at), 6, f'fill="{ORANGE}"'),
                  label(pixel(at).real, pixel(at).imag + 19, name, colour=ORANGE)]
    wells: dict[complex, list[str]] = {}
    for name, at in sites:
        if np.isfinite(at):
            wells.setdefault(pixel(at), []).append(name)
    for at, names in wells.items():
        parts.append(circle(at, 3, f'fill="{INK}"'))
        if len(wells) <= MOST_NAMES:
            parts.append(label(at.real, at.imag - 8, ", ".join(names)))
    bar = round_step(span / 4)
    parts += [f'<path d="M{margin},{height - 12}h{bar * scale:.1f}" stroke="{INK}" '
              'stroke-width="3"/>', label(margin, height - 20, f"{bar:g} {unit}", "start"),
              label(width - 20, 20, "↑ N" if north else "↑ y")]
    return figure(width, height, parts)
