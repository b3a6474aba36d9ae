// SPDX-License-Identifier: BSD-3-Clause
#include "SpillArrays.h"

#include "ArrayNames.h"
#include "Columns.h"
#include "Solver/Core/Error.h"

#include <vtkDataObject.h>

namespace multiscale
{
namespace
{

constexpr const char* Position = "SourcePosition";
constexpr const char* Curve = "SourceCurve";
constexpr const char* Clock = "SourceStepRetardationHalfLife";

} // namespace

void AttachSpill(const Spill& spill, vtkDataObject* graph, vtkDataObject* map)
{
  vtkFieldData* fields = map->GetFieldData();
  fields->AddArray(graph->GetFieldData()->GetAbstractArray(arrays::Model));
  AddColumn(fields, Position, 3, [&](Index axis) { return spill.Position(axis); });
  AddColumn(fields, Curve, spill.Curve.size(), [&](Index step) { return spill.Curve(step); });
  const Eigen::Vector3d clock(spill.Step, spill.Retardation, spill.HalfLife);
  AddColumn(fields, Clock, 3, [&](Index item) { return clock(item); });
}

Spill ReadSpill(vtkDataObject* map)
{
  const auto read = [&](const char* name) -> Vector
  {
    vtkDataArray* array = map ? map->GetFieldData()->GetArray(name) : nullptr;
    return Vector::NullaryExpr(array ? array->GetNumberOfTuples() : 0,
      [&](Index row) { return array->GetComponent(row, 0); });
  };
  const Vector position = read(Position), curve = read(Curve), clock = read(Clock);
  if (position.size() != 3 || curve.size() == 0 || clock.size() != 3 || !position.allFinite() ||
    !(clock(0) > 0 && clock(1) > 0))
  {
    throw Error(
      "The input is no release that the flow field can carry. Choose the Response Map of ",
      "a Downstream release at a site or a point, on a graph with few sources.");
  }
  return { position, curve, clock(0), clock(1), clock(2) };
}

} // namespace multiscale
