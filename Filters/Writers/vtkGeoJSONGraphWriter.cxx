// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGeoJSONGraphWriter.h"

#include "ArrayNames.h"
#include "EdgeEnds.h"
#include "Solver/Core/Error.h"

#include <vtkCellData.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkVector.h>

#include <nlohmann/json.hpp>

#include <cmath>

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

/// The short way from one point to another. RFC 7946 wants it cut where it crosses 180 degrees.
Json Geometry(const vtkVector3d& from, const vtkVector3d& to)
{
  double begin = std::remainder(from[0], 360), end = std::remainder(to[0], 360);
  // An end on that meridian lies on the side of the other end.
  begin = std::abs(begin) == 180 ? std::copysign(180, end) : begin;
  end = std::abs(end) == 180 ? std::copysign(180, begin) : end;
  const Json first{ begin, from[1] }, last{ end, to[1] };
  if (!(std::abs(end - begin) > 180))
  {
    return { { "type", "LineString" }, { "coordinates", { first, last } } };
  }
  const double border = std::copysign(180, begin);
  const double latitude =
    from[1] + (to[1] - from[1]) * (border - begin) / (end + 2 * border - begin);
  const Json leaves{ border, latitude }, enters{ -border, latitude };
  return { { "type", "MultiLineString" },
    { "coordinates", { { first, leaves }, { enters, last } } } };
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
  Json features = Json::array();
  for (vtkIdType edge = 0; edge < graph->GetNumberOfCells(); ++edge)
  {
    const auto place = [&](int end)
    { return vtkVector3d(graph->GetPoint(EndPoint(graph, edge, end))); };
    const Json line = Geometry(place(0), place(1));
    Json properties{ { "source", EndName(graph, edge, 0) }, { "target", EndName(graph, edge, 1) } };
    AddArrays(graph->GetCellData(), edge, properties);
    features.push_back(
      { { "type", "Feature" }, { "geometry", line }, { "properties", properties } });
  }
  const Json collection{ { "type", "FeatureCollection" }, { "features", std::move(features) } };
  return collection.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}
