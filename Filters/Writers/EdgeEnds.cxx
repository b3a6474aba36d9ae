// SPDX-License-Identifier: BSD-3-Clause
#include "EdgeEnds.h"

#include "ArrayNames.h"
#include "Solver/Core/Error.h"

#include <vtkPointData.h>
#include <vtkPolyData.h>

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

} // namespace multiscale
