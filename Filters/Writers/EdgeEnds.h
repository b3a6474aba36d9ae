// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <vtkType.h>

#include <string>

class vtkPolyData;

namespace multiscale
{

/// End 0 (the source) or 1 (the target) of an edge. Throws Error unless that cell is a line between
/// two points.
vtkIdType EndPoint(vtkPolyData* graph, vtkIdType edge, int end);

/// The name of that point, or else its id.
std::string EndName(vtkPolyData* graph, vtkIdType edge, int end);

} // namespace multiscale
