// SPDX-License-Identifier: BSD-3-Clause
#include "GeoPackage.h"

#include "ArrayNames.h"
#include "Attributes.h"
#include "CoordinateSystem.h"
#include "EdgeEnds.h"
#include "Solver/Core/Error.h"

#include <vtkPolyData.h>

#include <cpl_vsi.h>
#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include <cmath>
#include <memory>

namespace multiscale
{
namespace
{

using Geometries = std::vector<std::unique_ptr<OGRGeometry>>;

void Require(bool succeeded)
{
  if (!succeeded)
  {
    throw Error("GDAL could not make the GeoPackage: ", CPLGetLastErrorMsg(),
      ". Save fewer arrays through Pass Arrays, or save a .csv file.");
  }
}

/// GDAL writes here, so that a full disk cannot leave half a database.
class MemoryFile
{
public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile&) = delete;
  void operator=(const MemoryFile&) = delete;
  ~MemoryFile() { VSIUnlink(this->Path.c_str()); }

  std::string Contents() const
  {
    vsi_l_offset size = 0;
    const GByte* bytes = VSIGetMemFileBuffer(this->Path.c_str(), &size, /*bUnlinkAndSeize=*/0);
    Require(bytes != nullptr);
    return { bytes, bytes + size };
  }

  const std::string Path = Text("/vsimem/multiscale-", static_cast<void*>(this), ".gpkg");
};

OGRSpatialReference SystemOf(vtkFieldData* fields)
{
  const std::string stated = GetFieldText(fields, arrays::CoordinateSystem);
  if (!stated.empty() || IsGeographic(fields))
  {
    return ParseCoordinateSystem(stated.empty() ? "EPSG:4326" : stated, IsGeographic(fields));
  }
  // GDAL knows this name. Without it, a GIS would take x and y for degrees.
  OGRSpatialReference local;
  local.SetLocalCS("Undefined Cartesian SRS");
  return local;
}

Geometries Wells(vtkPolyData* map)
{
  Geometries wells;
  for (vtkIdType site = 0; site < map->GetNumberOfPoints(); ++site)
  {
    const vtkVector3d position = SitePosition(map, site);
    wells.push_back(std::make_unique<OGRPoint>(position[0], position[1]));
  }
  return wells;
}

/// A layer has one type, and a line across the 180th meridian has two parts.
Geometries Edges(vtkPolyData* map)
{
  Geometries edges;
  for (vtkIdType cell = map->GetNumberOfVerts(); cell < map->GetNumberOfCells(); ++cell)
  {
    auto parts = std::make_unique<OGRMultiLineString>();
    for (const Segment& segment : EdgeSegments(map, cell))
    {
      OGRLineString line;
      line.addPoint(segment[0][0], segment[0][1]);
      line.addPoint(segment[1][0], segment[1][1]);
      parts->addGeometry(&line);
    }
    edges.push_back(std::move(parts));
  }
  return edges;
}

void SetValues(const Attributes& attributes, vtkIdType row, OGRFeature& feature)
{
  for (int field = 0; field < static_cast<int>(attributes.size()); ++field)
  {
    const vtkVariant value = attributes[field].At(row);
    if (attributes[field].Holds == Attribute::Kind::Text)
    {
      feature.SetField(field, value.ToString().c_str());
    }
    else if (attributes[field].Holds == Attribute::Kind::Integer)
    {
      feature.SetField(field, static_cast<GIntBig>(value.ToLongLong()));
    }
    else if (!std::isnan(value.ToDouble()))
    {
      feature.SetField(field, value.ToDouble());
    }
  }
}

void FillLayer(OGRLayer* layer, const Geometries& shapes, Attributes attributes, vtkIdType firstRow)
{
  Require(layer != nullptr);
  PutUnitsInTitles(attributes);
  MakeTitlesDistinct(attributes, { "fid", "geom" });
  for (const Attribute& attribute : attributes)
  {
    const OGRFieldType number = attribute.Holds == Attribute::Kind::Real ? OFTReal : OFTInteger64;
    OGRFieldDefn field(
      attribute.Title.c_str(), attribute.Holds == Attribute::Kind::Text ? OFTString : number);
    Require(layer->CreateField(&field) == OGRERR_NONE);
  }
  for (std::size_t shape = 0; shape < shapes.size(); ++shape)
  {
    OGRFeature feature(layer->GetLayerDefn());
    feature.SetGeometry(shapes[shape].get());
    SetValues(attributes, firstRow + static_cast<vtkIdType>(shape), feature);
    Require(layer->CreateFeature(&feature) == OGRERR_NONE);
  }
}

} // namespace

std::string AsGeoPackage(vtkPolyData* map)
{
  OGRSpatialReference system = SystemOf(map->GetFieldData());
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  GDALAllRegister();
  CPLErrorReset();
  GDALDriver* driver = GetGDALDriverManager()->GetDriverByName("GPKG");
  if (!driver)
  {
    throw Error("This GDAL has no GeoPackage driver. Install one that has, or save a .csv file.");
  }
  const MemoryFile file;
  GDALDatasetUniquePtr package(driver->Create(file.Path.c_str(), 0, 0, 0, GDT_Unknown, nullptr));
  Require(package && package->StartTransaction() == OGRERR_NONE);
  FillLayer(package->CreateLayer("wells", &system, wkbPoint), Wells(map), SiteAttributes(map), 0);
  FillLayer(package->CreateLayer("edges", &system, wkbMultiLineString), Edges(map),
    EdgeAttributes(map), map->GetNumberOfVerts());
  Require(package->CommitTransaction() == OGRERR_NONE);
  package.reset();
  Require(CPLGetLastErrorType() < CE_Failure);
  return file.Contents();
}

} // namespace multiscale
