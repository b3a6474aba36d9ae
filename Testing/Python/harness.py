# SPDX-License-Identifier: BSD-3-Clause
"""What the pvpython tests share. They run in a folder of their own and may write there."""
import contextlib
import gc
import os
import shutil
import sys
import unittest
from pathlib import Path

import numpy as np
from paraview import servermanager, simple
from vtkmodules.numpy_interface import dataset_adapter
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow
from vtkmodules.vtkIOImage import vtkPNGReader

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "Data"
RENEWING = bool(os.environ.get("MULTISCALE_RENEW_BASELINES"))

# ParaView's own comparison blurs and shifts, and so passes a picture with a thin line missing.
# This one counts the pixels of which any channel is off by more than LEVELS.
LEVELS = 40
ALLOWED_PIXELS = 20


def main(*only):
    """Runs the calling script's unittest cases, or only the named ones."""
    program = unittest.main(argv=[sys.argv[0], *only], verbosity=2, warnings="ignore", exit=False)
    # Views that live until the interpreter ends can outlive their display, and fail the test.
    for view in simple.GetViews() if servermanager.ActiveConnection else []:
        simple.Delete(view)
    gc.collect()
    sys.exit(not program.result.wasSuccessful())


def fetch(proxy, port=0):
    """An output, with NumPy arrays in PointData, CellData, RowData and FieldData."""
    proxy.UpdatePipeline()
    return dataset_adapter.WrapDataObject(servermanager.Fetch(proxy, idx=port))


def texts(array):
    """The values of a vtkStringArray."""
    return [array.GetValue(i) for i in range(array.GetNumberOfValues())]


@contextlib.contextmanager
def messages():
    """Collects errors and warnings. Read them with GetOutput()."""
    before, window = vtkOutputWindow.GetInstance(), vtkStringOutputWindow()
    vtkOutputWindow.SetInstance(window)
    try:
        yield window
    finally:
        vtkOutputWindow.SetInstance(before)


def read_image(path):
    if not Path(path).is_file():
        raise AssertionError(f"There is no picture {path}.")
    reader = vtkPNGReader()
    reader.SetFileName(str(path))
    reader.Update()
    width, height, _ = reader.GetOutput().GetDimensions()
    pixels = vtk_to_numpy(reader.GetOutput().GetPointData().GetScalars())
    return pixels.reshape(height, width, -1)[..., :3].astype(int)


def changed_pixels(picture, baseline):
    """How many pixels of a PNG file differ from Data/Baseline/`baseline`."""
    actual, expected = read_image(picture), read_image(DATA / "Baseline" / baseline)
    if actual.shape != expected.shape:
        raise AssertionError(f"{picture} has the shape {actual.shape}, not {expected.shape}.")
    return int(np.count_nonzero(np.abs(actual - expected).max(axis=2) > LEVELS))


def renew_manual(picture, name):
    """Puts a picture in the manual if Utilities/renew-pictures is running."""
    if RENEWING:
        shutil.copyfile(picture, ROOT / "Documentation" / "Images" / name)


def assert_matches_baseline(picture, allowed=ALLOWED_PIXELS):
    """Compares a PNG file with the one of the same name in Data/Baseline."""
    name = Path(picture).name
    if RENEWING:
        shutil.copyfile(picture, DATA / "Baseline" / name)
    changed = changed_pixels(picture, name)
    if changed > allowed:
        raise AssertionError(f"{Path(picture).resolve()} differs from its baseline in "
                             f"{changed} pixels, and {allowed} may.")
