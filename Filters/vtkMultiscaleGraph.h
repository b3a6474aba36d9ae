// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MultiscaleGraphFiltersModule.h" // For the export macro

#include <vtkPolyDataAlgorithm.h>

class MULTISCALEGRAPHFILTERS_EXPORT vtkMultiscaleGraph : public vtkPolyDataAlgorithm
{
public:
  static vtkMultiscaleGraph* New();
  vtkTypeMacro(vtkMultiscaleGraph, vtkPolyDataAlgorithm);
};
