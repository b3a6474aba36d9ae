// SPDX-License-Identifier: BSD-3-Clause
#include "MapFacts.h"

#include "Filters/ArrayNames.h"
#include "Filters/Columns.h"

#include <vtkBoundingBox.h>
#include <vtkPointData.h>

namespace multiscale
{

MapFacts FactsOf(vtkPolyData* graph, const GraphLayout& layout)
{
  vtkFieldData* fields = graph->GetFieldData();
  MapFacts facts;
  facts.Kind = layout.GetKind();
  vtkBoundingBox(graph->GetPoints()->GetBounds()).GetCenter(facts.Centre.GetData());
  facts.Flat = layout.IsFlat();
  facts.Centre[2] = facts.Flat ? layout.SiteCentre(0)[2] : facts.Centre[2];
  facts.Geographic = IsGeographic(fields);
  facts.NorthIsKnown = facts.Geographic || !GetFieldText(fields, arrays::CoordinateSystem).empty();
  facts.EastScale = layout.GetEastScale();
  facts.LengthUnit = LengthUnitOrMapUnits(fields);
  facts.Date = GetFieldText(fields, arrays::Date);
  return facts;
}

void Pack(const MapFacts& facts, vtkPolyData* parcel)
{
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  points->InsertNextPoint(facts.Centre.GetData());
  parcel->SetPoints(points);
  const auto add = [&](const char* name, auto value)
  { AddColumn(parcel->GetPointData(), name, 1, [&](vtkIdType) { return value; }); };
  add("Kind", static_cast<int>(facts.Kind));
  add("Flat", facts.Flat);
  add("Geographic", facts.Geographic);
  add("NorthIsKnown", facts.NorthIsKnown);
  add("EastScale", facts.EastScale);
  add("LengthUnit", facts.LengthUnit);
  add("Date", facts.Date);
}

std::optional<MapFacts> Unpack(vtkPolyData* parcel)
{
  if (!parcel || parcel->GetNumberOfPoints() == 0)
  {
    return std::nullopt;
  }
  vtkPointData* values = parcel->GetPointData();
  const auto number = [&](const char* name) { return values->GetArray(name)->GetTuple1(0); };
  return MapFacts{ static_cast<GraphLayout::Kind>(static_cast<int>(number("Kind"))),
    vtkVector3d(parcel->GetPoint(0)), number("Flat") != 0, number("Geographic") != 0,
    number("NorthIsKnown") != 0, number("EastScale"), GetFieldText(values, "LengthUnit"),
    GetFieldText(values, "Date") };
}

} // namespace multiscale
