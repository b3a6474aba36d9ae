# SPDX-License-Identifier: BSD-3-Clause
"""Flat discs, arrows and numbers for the maps. What is drawn later lies on top."""
from collections.abc import Sequence

import numpy as np
from vtkmodules.numpy_interface import dataset_adapter
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData
from vtkmodules.vtkRenderingFreeType import vtkVectorText

Colour = Sequence[float]

INK = (0.1, 0.1, 0.12)


class Canvas:
    """Places are complex numbers, counted from `origin`."""

    def __init__(self) -> None:
        self.origin = 0j
        self.shapes: list[tuple[np.ndarray, Colour]] = []

    def polygon(self, corners: np.ndarray, colour: Colour) -> None:
        self.shapes.append((self.origin + corners, colour))

    def disc(self, centre: complex, radius: float, colour: Colour) -> None:
        circle = np.exp(2j * np.pi * np.arange(20) / 20)
        self.polygon(centre + (radius + 0.12) * circle, INK)
        self.polygon(centre + radius * circle, colour)

    def arrow(self, tail: complex, tip: complex, width: float, gap: float) -> None:
        """It stops `gap` short of `tip`."""
        length, head = abs(tip - tail) - gap, 0.55 + 3.5 * width
        if length > 0:
            along, neck = (tip - tail) / abs(tip - tail), max(length - head, 0)
            shaft = np.array([0, neck, neck, 0]) + 0.5j * width * np.array([-1, -1, 1, 1])
            self.polygon(tail + along * shaft, INK)
            self.polygon(tail + along * (neck + head * np.array([-0.4j, 1, 0.4j])), INK)

    def number(self, centre: complex, value: int, height: float) -> None:
        text = vtkVectorText()
        text.SetText(str(value))
        text.Update()
        letters = dataset_adapter.WrapDataObject(text.GetOutput())
        points = np.array(letters.Points)[:, :2]
        points = (points - (points.min(axis=0) + points.max(axis=0)) / 2) @ [1, 1j]
        for triangle in np.array(letters.Polygons).reshape(-1, 4)[:, 1:]:
            self.polygon(centre + height * points[triangle], INK)

    def surface(self) -> vtkPolyData:
        """With the cell array `Colour`."""
        points: list[tuple[float, float, float]] = []
        cells = vtkCellArray()
        for layer, (corners, _) in enumerate(self.shapes):
            cells.InsertNextCell(len(corners), range(len(points), len(points) + len(corners)))
            points += [(z.real, z.imag, 20 * layer / len(self.shapes)) for z in corners]
        data = dataset_adapter.WrapDataObject(vtkPolyData())
        data.Points = np.array(points)
        data.SetPolys(cells)
        colours = 255 * np.array([colour for _, colour in self.shapes])
        data.CellData.append(colours.astype(np.uint8), "Colour")
        return data.VTKObject
