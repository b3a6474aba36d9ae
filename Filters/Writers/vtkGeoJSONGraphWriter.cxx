// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGeoJSONGraphWriter.h"

#include "ArrayNames.h"
#include "Attributes.h"
#include "EdgeEnds.h"
#include "Solver/Core/Error.h"

#include <vtkCellData.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

#include <nlohmann/json.hpp>

namespace
{

using namespace multiscale;
using Json = nlohmann::ordered_json;

Json ValueOf(const vtkVariant& value)
{
  if (value.IsFloat() || value.IsDouble())
  {
    return value.ToDouble(); // NaN becomes null.
  }
  return value.IsNumeric() ? Json(value.ToLongLong()) : Json(std::string(value.ToString()));
}

void AddArrays(vtkFieldData* fields, vtkIdType edge, Json& properties)
{
  for (int i = 0; i < fields->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = fields->GetAbstractArray(i);
    const std::string name = array->GetName() ? array->GetName() : "";
    // They repeat the ends' names, and GIS programs ignore the case of a property's name.
    if (name.empty() || name == arrays::Source || name == arrays::Target)
    {
      continue;
    }
    const int width = array->GetNumberOfComponents();
    Json values = Json::array();
    for (int component = 0; component < width; ++component)
    {
      values.push_back(ValueOf(array->GetVariantValue(edge * width + component)));
    }
    properties[name] = width == 1 ? values.front() : values;
  }
}

Json Geometry(const std::vector<Segment>& parts)
{
  if (parts.size() == 1)
  {
    return { { "type", "LineString" }, { "coordinates", parts.front() } };
  }
  return { { "type", "MultiLineString" }, { "coordinates", parts } };
}

} // namespace

vtkStandardNewMacro(vtkGeoJSONGraphWriter);

std::string vtkGeoJSONGraphWriter::Compose(vtkDataObject* input)
{
  auto* graph = vtkPolyData::SafeDownCast(input);
  if (!IsGeographic(graph->GetFieldData()))
  {
    throw Error("GeoJSON needs longitude and latitude, and this graph has x and y. "
                "Give the sites table those two columns, or save a .csv file.");
  }
  const Attributes units = UnitAttributes(graph->GetFieldData());
  Json features = Json::array();
  for (vtkIdType edge = 0; edge < graph->GetNumberOfCells(); ++edge)
  {
    const Json line = Geometry(EdgeSegments(graph, edge));
    Json properties{ { "source", EndName(graph, edge, 0) }, { "target", EndName(graph, edge, 1) } };
    AddArrays(graph->GetCellData(), edge, properties);
    for (const Attribute& unit : units)
    {
      properties[unit.Title] = ValueOf(unit.At(edge));
    }
    features.push_back(
      { { "type", "Feature" }, { "geometry", line }, { "properties", properties } });
  }
  const Json collection{ { "type", "FeatureCollection" }, { "features", std::move(features) } };
  return collection.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}
