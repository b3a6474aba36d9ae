// SPDX-License-Identifier: BSD-3-Clause
#include "EdgeEnds.h"

#include "ArrayNames.h"
#include "Solver/Core/Error.h"

#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <cmath>

namespace multiscale
{

vtkIdType EndPoint(vtkPolyData* graph, vtkIdType edge, int end)
{
  if (graph->GetCellType(edge) != VTK_LINE)
  {
    throw Error("The input is no graph: its cell ", edge,
      " is not a line between two points. Choose a graph of the Multiscale Graph filter.");
  }
  return graph->GetCell(edge)->GetPointId(end);
}

std::string EndName(vtkPolyData* graph, vtkIdType edge, int end)
{
  const vtkIdType point = EndPoint(graph, edge, end);
  vtkAbstractArray* names = graph->GetPointData()->GetAbstractArray(arrays::Site);
  return names ? names->GetVariantValue(point).ToString() : std::to_string(point);
}

vtkVector3d SitePosition(vtkPolyData* graph, vtkIdType site)
{
  vtkVector3d position(graph->GetPoint(site));
  position[0] =
    IsGeographic(graph->GetFieldData()) ? std::remainder(position[0], 360) : position[0];
  return position;
}

std::vector<Segment> EdgeSegments(vtkPolyData* graph, vtkIdType edge)
{
  const vtkVector3d from = SitePosition(graph, EndPoint(graph, edge, 0));
  const vtkVector3d to = SitePosition(graph, EndPoint(graph, edge, 1));
  const bool geographic = IsGeographic(graph->GetFieldData());
  // An end on that meridian lies on the side of the other end.
  const double begin = geographic && std::abs(from[0]) == 180 ? std::copysign(180, to[0]) : from[0];
  const double end = geographic && std::abs(to[0]) == 180 ? std::copysign(180, begin) : to[0];
  const std::array first{ begin, from[1] }, last{ end, to[1] };
  if (!(geographic && std::abs(end - begin) > 180))
  {
    return { Segment{ first, last } };
  }
  const double border = std::copysign(180, begin);
  const double latitude =
    from[1] + (to[1] - from[1]) * (border - begin) / (end + 2 * border - begin);
  const std::array leaves{ border, latitude }, enters{ -border, latitude };
  return { Segment{ first, leaves }, Segment{ enters, last } };
}

} // namespace multiscale
