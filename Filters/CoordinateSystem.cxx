// SPDX-License-Identifier: BSD-3-Clause
#include "CoordinateSystem.h"

#include "RecordArrays.h"
#include "Solver/Core/Error.h"

#include <cpl_error.h>
#include <ogr_spatialref.h>

#include <cmath>

namespace multiscale
{
namespace
{

std::string LengthUnitOf(const OGRSpatialReference& system)
{
  const char* name = nullptr;
  const double metres = system.IsGeographic() ? 1 : system.GetLinearUnits(&name);
  // The survey foot is longer by two millionths, which no result can tell.
  return metres == 1 ? "m" : std::abs(metres - 0.3048) < 1e-5 ? "ft" : name;
}

} // namespace

OGRSpatialReference ParseCoordinateSystem(const std::string& text, bool geographic)
{
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  const bool bareCode = text.find_first_not_of("0123456789") == std::string::npos;
  OGRSpatialReference system;
  if (system.SetFromUserInput((bareCode ? "EPSG:" + text : text).c_str(),
        OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) != OGRERR_NONE ||
    !(system.IsGeographic() || system.IsProjected() || system.IsLocal()))
  {
    throw Error("CoordinateSystem is '", text,
      "', which is no known system for a map. Give its "
      "code, such as EPSG:25832, or the text of a .prj file.");
  }
  if (geographic && !system.IsGeographic())
  {
    throw Error("CoordinateSystem '", text,
      "' has x and y, but the sites have longitude and "
      "latitude. Give the system that they are in, such as EPSG:4326: nothing is converted.");
  }
  if (!geographic && system.IsGeographic())
  {
    throw Error("CoordinateSystem '", text,
      "' is in degrees, but the sites have x and y. Head "
      "their columns longitude and latitude, or give the projected system that they are in.");
  }
  system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return system;
}

void StateCoordinates(
  const std::string& system, const std::string& lengthUnit, vtkFieldData* fields)
{
  const bool geographic = IsGeographic(fields);
  const std::string implied = !system.empty()
    ? LengthUnitOf(ParseCoordinateSystem(system, geographic))
    : geographic ? "m"
                 : "";
  if (!implied.empty() && !lengthUnit.empty() && implied != lengthUnit)
  {
    throw Error("LengthUnit is '", lengthUnit, "', but with these coordinates lengths are in ",
      implied, ". Leave it empty.");
  }
  SetFieldText(fields, arrays::CoordinateSystem, system);
  SetFieldText(fields, arrays::LengthUnit, implied.empty() ? lengthUnit : implied);
}

} // namespace multiscale
