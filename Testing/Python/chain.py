# SPDX-License-Identifier: BSD-3-Clause
"""Three sites with independent noise, where A drives B at lag 1 and B drives C at lag 2."""
import tempfile
from pathlib import Path

import numpy as np
from paraview import simple

EDGES = [("A", "B"), ("B", "C")]


def series(steps=600, seed=0):
    a, b, c = np.random.default_rng(seed).normal(size=(3, steps))
    b[1:] += 0.8 * a[:-1]
    c[2:] += 0.8 * b[:-2]
    return {"A": a, "B": b, "C": c}


def new_folder():
    return Path(tempfile.mkdtemp(dir=".")).resolve()


def read(columns, times=None, **properties):
    """Writes the columns as a wide table, with the sites on a line, and opens it."""
    folder = new_folder()
    values = np.column_stack(list(columns.values()))
    times = np.arange(len(values)) if times is None else times
    np.savetxt(folder / "series.csv", np.c_[times, values], "%.17g", ",",
               header=",".join(["time", *columns]), comments="")
    rows = [f"{name},{10 * sorted(columns).index(name)},0\n" for name in columns]
    (folder / "sites.csv").write_text("".join(["site,x,y\n", *rows]))
    return simple.StationSeriesReader(FileName=str(folder / "series.csv"), **properties)
