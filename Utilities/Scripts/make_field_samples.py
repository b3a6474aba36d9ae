# SPDX-License-Identifier: BSD-3-Clause
"""Writes Data/Plume and Data/TracerTest from the closed form of transport in a uniform flow."""
import math
from pathlib import Path
from typing import Any

import numpy as np

DATA = Path(__file__).resolve().parents[2] / "Data"

# Metres along and across the flow, from the source.
PLUME_WELLS = {
    "MW01": (-110, 10), "MW02": (-60, 130), "MW03": (70, 5), "MW04": (95, -45), "MW05": (110, 50),
    "MW06": (190, -10), "MW07": (215, 65), "MW08": (230, -70), "MW09": (310, 20),
    "MW10": (340, -50), "MW11": (365, 90), "MW12": (450, -5), "MW13": (470, -95),
    "MW14": (520, 60), "MW15": (600, -35), "MW16": (660, 40), "MW17": (300, -190),
    "MW18": (420, 210), "SUPPLY": (860, 5),
}
TEST_WELLS = {
    "P1": (5, 0.2), "P2": (7, -1.5), "P3": (8, 1.8), "P4": (11, 0), "P5": (13, -2.2),
    "P6": (14, 2.4), "P7": (17, 0.6), "P8": (19, -1.8), "P9": (21, 2.6), "PW": (25, 0),
}


def puff(place: tuple[float, float], ages: np.ndarray, speed: float, along: float, across: float,
         radius: float) -> np.ndarray:
    """Mass per area, at these ages of a unit mass that began as a Gaussian of this radius."""
    travelled = speed * np.maximum(ages, 0)
    long, wide = radius ** 2 + 2 * along * travelled, radius ** 2 + 2 * across * travelled
    shape = np.exp(-(place[0] - travelled) ** 2 / (2 * long) - place[1] ** 2 / (2 * wide))
    return (ages >= 0) * shape / (2 * math.pi * np.sqrt(long * wide))


def on_map(place: tuple[float, float], origin: complex, degrees: float) -> list[float]:
    turned = origin + complex(*place) * np.exp(1j * math.radians(degrees))
    return [round(turned.real, 1), round(turned.imag, 1)]


def measured(values: np.ndarray, floor: float, digits: int) -> np.ndarray:
    """With an error of 3%, and one of `floor` that does not depend on the value."""
    relative, absolute = np.random.default_rng(0).normal(size=(2, *values.shape))
    return np.maximum(values * (1 + 0.03 * relative) + floor * absolute, 0).round(digits)


def write(name: str, header: list[str], rows: Any) -> None:
    (DATA / name).write_text("".join(",".join(map(str, row)) + "\n" for row in [header, *rows]))


def plume() -> None:
    """Chloride in mg/L from a leak that began on 2015-06-01, sampled each quarter for ten years."""
    days = np.arange("2014-01-01", "2044-01-02", dtype="datetime64[D]")
    quarters = np.arange("2014-01", "2044-02", 3, dtype="datetime64[M]").astype(days.dtype)
    rows, sampled, origin = (quarters - days[0]).astype(int), 41, 2000 + 1000j
    ages = np.arange(len(days)) + 0.5
    kernels = [puff(place, ages, 0.25, 12, 1.5, 20) for place in PLUME_WELLS.values()]
    leaking = 30_000.0 * (days >= np.datetime64("2015-06-01"))
    futures = {"continue": leaking, "stop": leaking * (days < quarters[sampled - 1])}
    for name, rates in futures.items():
        values = 20 + np.array([np.convolve(rates, kernel)[rows] for kernel in kernels]).T
        write(f"Plume/truth_{name}.csv", ["date", *PLUME_WELLS],
              [[day, *row] for day, row in zip(quarters[sampled:], values[sampled:].round(1))])
    write("Plume/series.csv", ["date", *PLUME_WELLS],
          [[day, *row] for day, row in zip(quarters, measured(values[:sampled], 0.5, 1))])
    write("Plume/sites.csv", ["site", "x", "y"],
          [[well, *on_map(place, origin, 20)] for well, place in PLUME_WELLS.items()])


def tracer_test() -> None:
    """Bromide in mg/L after 2,000 g went into a well that was not sampled. PW pumps all of it."""
    speed, along, water_per_area, discharge, mass, start, length = 0.1, 0.4, 1.25, 1.5, 2000, 12, 4
    hours, origin = np.arange(0.0, 482, 3), 10 + 20j
    ages = hours[:, None] - start - length * (np.arange(20) + 0.5) / 20
    curves = [puff(place, ages, speed, along, 0.08, 0.5).mean(axis=1) * mass / water_per_area
              for place in TEST_WELLS.values()]
    curves[-1] *= mass / discharge / (curves[-1].sum() * 3)
    write("TracerTest/series.csv", ["Time (h)", *TEST_WELLS],
          [[hour, *row] for hour, row in zip(hours, measured(np.array(curves).T, 0.05, 2))])
    write("TracerTest/sites.csv", ["site", "x", "y", "discharge"],
          [[well, *on_map(place, origin, -15), discharge if well == "PW" else 0]
           for well, place in TEST_WELLS.items()])
    write("TracerTest/injections.csv", ["site", "time", "mass", "duration", "x", "y"],
          [["INJ", start, mass, length, origin.real, origin.imag]])
    write("TracerTest/truth.csv", ["site", "delay"],
          [[well, round(curve @ hours / curve.sum() - start - length / 2, 1)]
           for well, curve in zip(TEST_WELLS, curves)])


if __name__ == "__main__":
    plume()
    tracer_test()
