# SPDX-License-Identifier: BSD-3-Clause
"""Writes Data/Wells: a made-up record of 13 wells, with the edges that produced it."""
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parents[2] / "Data" / "Wells"
HOURS = 2000
WARM_UP = 200

# In metres, upstream first. A fast and a slow channel merge and split, and W13 lies outside both.
WELLS = {
    "W01": (0, 620), "W02": (170, 700), "W03": (360, 660), "W04": (520, 560),
    "W05": (30, 120), "W06": (220, 60), "W07": (400, 150), "W08": (560, 270),
    "W09": (740, 400), "W10": (930, 430), "W11": (1100, 570), "W12": (1120, 280),
    "W13": (230, 380),
}

# Source, target, gain and delay in hours.
EDGES = [
    ("W01", "W02", 0.9, 4), ("W02", "W03", 0.9, 4), ("W03", "W04", 0.9, 5),
    ("W05", "W06", 0.7, 10), ("W06", "W07", 0.7, 11), ("W07", "W08", 0.7, 10),
    ("W04", "W09", 0.8, 6), ("W08", "W09", 0.6, 12), ("W09", "W10", 0.9, 5),
    ("W10", "W11", 0.8, 6), ("W10", "W12", 0.5, 8),
]


def kernel(gain: float, delay: float) -> np.ndarray:
    """The inverse Gaussian with a standard deviation of a fifth of its mean."""
    lags = np.arange(1.0, 40.0)
    shape = lags ** -1.5 * np.exp(-12.5 * (lags - delay) ** 2 / (delay * lags))
    return np.r_[0, gain * shape / shape.sum()]


def concentrations() -> np.ndarray:
    random = np.random.default_rng(0)
    steps = WARM_UP + HOURS
    series = {well: np.convolve(random.uniform(0, 5, steps), 0.5 ** np.arange(12))[:steps]
              for well in WELLS}
    for source, target, gain, delay in EDGES:
        series[target] += np.convolve(series[source], kernel(gain, delay))[:steps]
    return np.array(list(series.values())).T[WARM_UP:]


def write(name: str, rows: list) -> None:
    (FOLDER / name).write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


def main() -> None:
    stamps = np.datetime64("2024-03-01T00:00") + np.arange(HOURS) * np.timedelta64(1, "h")
    write("series.csv", [["time", *WELLS]]
          + [[stamp, *values] for stamp, values in zip(stamps, concentrations().round(1))])
    write("sites.csv", [["site", "x", "y"]] + [[well, *place] for well, place in WELLS.items()])
    write("truth.csv", [("source", "target", "gain", "delay"), *EDGES])


if __name__ == "__main__":
    main()
