// SPDX-License-Identifier: BSD-3-Clause
#include "Attributes.h"

#include "ArrayNames.h"
#include "EdgeEnds.h"
#include "Solver/Core/Error.h"
#include "Units.h"

#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtksys/SystemTools.hxx>

#include <algorithm>
#include <array>
#include <unordered_set>

namespace multiscale
{
namespace
{

using Kind = Attribute::Kind;

Attribute AttributeOf(vtkAbstractArray* array, int component, const std::string& title)
{
  const int type = array->GetDataType(), width = array->GetNumberOfComponents();
  const Kind number = type == VTK_FLOAT || type == VTK_DOUBLE ? Kind::Real : Kind::Integer;
  return { title, array->IsNumeric() ? number : Kind::Text,
    [=](vtkIdType row) { return array->GetVariantValue(row * width + component); } };
}

/// Components are titled as ParaView's own tables title them.
void AddArrays(
  vtkDataObject* data, int association, const vtkAbstractArray* skipped, Attributes& attributes)
{
  vtkFieldData* fields = data->GetAttributesAsFieldData(association);
  const auto unitOf = association == vtkDataObject::ROW ? UnitOfColumn : UnitOfArray;
  for (int i = 0; i < fields->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = fields->GetAbstractArray(i);
    const int width = array == skipped || !array->GetName() ? 0 : array->GetNumberOfComponents();
    for (int component = 0; component < width; ++component)
    {
      const std::string suffix = width > 1 ? Text(":", component) : "";
      attributes.push_back(AttributeOf(array, component, array->GetName() + suffix));
      attributes.back().Unit =
        array->IsNumeric() ? unitOf(array->GetName(), data->GetFieldData()) : "";
    }
  }
}

std::string UnitOfAxis(vtkPolyData* points, int axis)
{
  vtkFieldData* fields = points->GetFieldData();
  return axis < 2 && IsGeographic(fields) ? "degrees" : LengthUnit(fields);
}

} // namespace

Attributes EdgeAttributes(vtkPolyData* graph)
{
  Attributes attributes{ { "source", Kind::Text,
                           [graph](vtkIdType edge)
                           { return vtkVariant(EndName(graph, edge, 0)); } },
    { "target", Kind::Text,
      [graph](vtkIdType edge) { return vtkVariant(EndName(graph, edge, 1)); } } };
  AddArrays(graph, vtkDataObject::CELL, nullptr, attributes);
  for (Attribute& attribute : attributes)
  {
    attribute.Title +=
      attribute.Title == arrays::Source || attribute.Title == arrays::Target ? "Id" : "";
  }
  return attributes;
}

Attributes SiteAttributes(vtkPolyData* graph)
{
  vtkAbstractArray* names = graph->GetPointData()->GetAbstractArray(arrays::Site);
  Attributes attributes{ names
      ? AttributeOf(names, 0, "site")
      : Attribute{ "site", Kind::Integer, [](vtkIdType row) { return vtkVariant(row); } } };
  const bool geographic = IsGeographic(graph->GetFieldData());
  const auto axes =
    geographic ? std::array{ "longitude", "latitude", "z" } : std::array{ "x", "y", "z" };
  for (int axis = 0; axis < 3; ++axis)
  {
    attributes.push_back({ axes[axis], Kind::Real,
      [=](vtkIdType row) { return vtkVariant(SitePosition(graph, row)[axis]); },
      UnitOfAxis(graph, axis) });
  }
  AddArrays(graph, vtkDataObject::POINT, names, attributes);
  return attributes;
}

Attributes RowAttributes(vtkDataObject* data)
{
  auto* points = vtkPolyData::SafeDownCast(data);
  Attributes attributes;
  AddArrays(data, points ? vtkDataObject::POINT : vtkDataObject::ROW, nullptr, attributes);
  for (int axis = 0; points && axis < 3; ++axis)
  {
    attributes.push_back({ Text("Points:", axis), Kind::Real,
      [=](vtkIdType row) { return vtkVariant(points->GetPoint(row)[axis]); },
      UnitOfAxis(points, axis) });
  }
  return attributes;
}

Attributes UnitAttributes(vtkFieldData* fields)
{
  Attributes attributes;
  for (const std::string name : { arrays::TimeUnit, arrays::LengthUnit, arrays::ValueUnit })
  {
    const std::string unit =
      name == arrays::LengthUnit ? LengthUnit(fields) : GetFieldText(fields, name.c_str());
    if (!unit.empty())
    {
      attributes.push_back({ name, Kind::Text, [unit](vtkIdType) { return vtkVariant(unit); } });
    }
  }
  return attributes;
}

void PutUnitsInTitles(Attributes& attributes)
{
  std::unordered_set<std::string> retitled;
  for (Attribute& attribute : attributes)
  {
    if (!attribute.Unit.empty())
    {
      retitled.insert(attribute.Title += " (" + attribute.Unit + ")");
    }
  }
  const auto repeats = [&](const Attribute& attribute)
  { return attribute.Unit.empty() && retitled.count(attribute.Title) > 0; };
  attributes.erase(std::remove_if(attributes.begin(), attributes.end(), repeats), attributes.end());
}

void MakeTitlesDistinct(Attributes& attributes, const std::vector<std::string>& reserved)
{
  std::unordered_set<std::string> taken(reserved.begin(), reserved.end());
  for (Attribute& attribute : attributes)
  {
    const std::string wanted = attribute.Title;
    for (int count = 2; !taken.insert(vtksys::SystemTools::LowerCase(attribute.Title)).second;
         ++count)
    {
      attribute.Title = Text(wanted, "_", count);
    }
  }
}

} // namespace multiscale
