// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGeoJSONGraphWriter.h"

#include "RecordArrays.h"
#include "Solver/Core/Error.h"

#include <vtkCellData.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

#include <nlohmann/json.hpp>

#include <cmath>

namespace
{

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
    if (name.empty() || name == "Source" || name == "Target")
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

Json Position(const double* point)
{
  return Json::array({ std::remainder(point[0], 360), point[1] });
}

} // namespace

vtkStandardNewMacro(vtkGeoJSONGraphWriter);

std::string vtkGeoJSONGraphWriter::Compose(vtkPolyData* graph) const
{
  if (!multiscale::IsGeographic(graph->GetFieldData()))
  {
    throw multiscale::Error("GeoJSON needs longitude and latitude, and this graph has x and y. "
                            "Give the sites table those two columns, or save a .csv file.");
  }
  Json features = Json::array();
  for (vtkIdType edge = 0; edge < graph->GetNumberOfCells(); ++edge)
  {
    Json line{ { "type", "LineString" } };
    for (const int end : { 0, 1 })
    {
      line["coordinates"].push_back(Position(graph->GetPoint(EndPoint(graph, edge, end))));
    }
    Json properties{ { "source", EndName(graph, edge, 0) }, { "target", EndName(graph, edge, 1) } };
    AddArrays(graph->GetCellData(), edge, properties);
    features.push_back(
      { { "type", "Feature" }, { "geometry", line }, { "properties", properties } });
  }
  const Json collection{ { "type", "FeatureCollection" }, { "features", std::move(features) } };
  return collection.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}
