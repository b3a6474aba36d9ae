# SPDX-License-Identifier: BSD-3-Clause
"""Two leaks in a uniform flow, as a transport code would write them: a .pvd of a mesh."""
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkAppendFilter
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridWriter

SPACING = 5
VELOCITY = np.array([4, 1, 0])


def concentrations(rows, columns, steps):
    """By step, row and column. Upwind differences, in two explicit passes per step."""
    random = np.random.default_rng(0)
    courant, mixing = VELOCITY / SPACING / 2, 0.01
    field, history = np.zeros((rows, columns)), []
    leaks = [rows // 8, rows // 2], [columns // 3, columns // 8]
    for _ in range(steps):
        field[leaks] += random.exponential(size=2)
        for _ in range(2):
            around = np.pad(field, 1)
            west, east = around[1:-1, :-2], around[1:-1, 2:]
            south, north = around[:-2, 1:-1], around[2:, 1:-1]
            field = (field + courant[0] * (west - field) + courant[1] * (south - field)
                     + mixing * (west + east + south + north - 4 * field))
        history.append(field.copy())
    return np.array(history)


def write(folder, values):
    """Returns the path of the .pvd file."""
    folder = Path(folder).resolve()
    folder.mkdir(exist_ok=True)
    image, grid = vtkImageData(), vtkAppendFilter()
    image.SetDimensions(values.shape[2], values.shape[1], 1)
    image.SetSpacing(SPACING, SPACING, 1)
    grid.AddInputData(image)
    grid.Update()
    writer = vtkXMLUnstructuredGridWriter()
    writer.SetInputData(grid.GetOutput())
    writer.SetDataModeToBinary()
    writer.SetCompressorTypeToNone()
    listed = []
    for step, field in enumerate(values):
        array = numpy_to_vtk(field.ravel(), deep=True)
        array.SetName("concentration")
        grid.GetOutput().GetPointData().AddArray(array)
        writer.SetFileName(str(folder / f"{step}.vtu"))
        writer.Write()
        listed.append(f'<DataSet timestep="{step}" file="{step}.vtu"/>')
    path = folder / "plume.pvd"
    path.write_text('<VTKFile type="Collection" version="0.1"><Collection>'
                    + "\n".join(listed) + "</Collection></VTKFile>")
    return str(path)
