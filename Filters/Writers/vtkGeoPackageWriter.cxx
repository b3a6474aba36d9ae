// SPDX-License-Identifier: BSD-3-Clause
#include "vtkGeoPackageWriter.h"

#include "CoordinateSystem.h"
#include "GeoPackage.h"

#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

vtkStandardNewMacro(vtkGeoPackageWriter);

std::string vtkGeoPackageWriter::Compose(vtkDataObject* input)
{
  vtkNew<vtkPolyData> map;
  map->ShallowCopy(input);
  if (!this->CoordinateSystem.empty())
  {
    multiscale::StateCoordinates(this->CoordinateSystem, "", map->GetFieldData());
  }
  return multiscale::AsGeoPackage(map);
}
