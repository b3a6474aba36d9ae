// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <vtkType.h>
#include <vtkVector.h>

#include <array>
#include <string>
#include <vector>

class vtkPolyData;

namespace multiscale
{

/// End 0 (the source) or 1 (the target) of an edge. Throws Error unless that cell is a line between
/// two points.
vtkIdType EndPoint(vtkPolyData* graph, vtkIdType edge, int end);

/// The name of that point, or else its id.
std::string EndName(vtkPolyData* graph, vtkIdType edge, int end);

/// With a longitude from -180 to 180.
vtkVector3d SitePosition(vtkPolyData* graph, vtkIdType site);

using Segment = std::array<std::array<double, 2>, 2>;

/// The short way from the source to the target. A GIS wants it cut where it crosses 180 degrees.
std::vector<Segment> EdgeSegments(vtkPolyData* graph, vtkIdType edge);

} // namespace multiscale
