// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <vtkDataArray.h>
#include <vtkFieldData.h>
#include <vtkStringArray.h>

#include <string>

namespace multiscale
{

/// The names that the filters, the writers and the classes in Remoting must agree on.
namespace arrays
{
// Point data.
constexpr const char* Site = "Site"; ///< Text.
constexpr const char* Value = "Value";
constexpr const char* Component = "Component";
constexpr const char* NumberOfSites = "NumberOfSites"; ///< On the global graph alone.
constexpr const char* Response = "Response";

// Cell data.
constexpr const char* Source = "Source";
constexpr const char* Target = "Target";
constexpr const char* Gain = "Gain";
constexpr const char* Delay = "Delay";

// Field data.
constexpr const char* TimeStep = "TimeStep";
constexpr const char* TimeUnit = "TimeUnit";     ///< Text.
constexpr const char* TimeOrigin = "TimeOrigin"; ///< The date of time 0, as ISO text.
constexpr const char* Geographic = "Geographic"; ///< 0 or 1.
constexpr const char* Forcing = "Forcing";       ///< One named component per series.
constexpr const char* SiteExtent = "SiteExtent"; ///< The sides of the box around all sites.
constexpr const char* Model = "MultiscaleModel"; ///< The bytes of EncodeModel.

// Texts in the field data, for maps and exports. Each is missing or empty if unknown.
constexpr const char* CoordinateSystem = "CoordinateSystem"; ///< As the user has stated it.
constexpr const char* LengthUnit = "LengthUnit";
constexpr const char* ValueUnit = "ValueUnit";
constexpr const char* CurveUnit = "CurveUnit"; ///< On a table: of all columns but Time.
constexpr const char* Date = "Date"; ///< The time that a map shows, as its key is to say it.

/// The field data that passes from a record to all that is made of it.
constexpr const char* Inherited[] = { TimeUnit, TimeOrigin, Geographic, CoordinateSystem,
  LengthUnit, ValueUnit };

// Columns of curves. The suffixes follow a curve's name in the names of its band.
constexpr const char* Time = "Time";
constexpr const char* LowerSuffix = " (lower)";
constexpr const char* UpperSuffix = " (upper)";
} // namespace arrays

/// Whether the points that go with this field data are longitude, latitude and height.
inline bool IsGeographic(vtkFieldData* fields)
{
  vtkDataArray* flag = fields->GetArray(arrays::Geographic);
  return flag && flag->GetNumberOfValues() > 0 && flag->GetComponent(0, 0) != 0;
}

/// Empty if there is no such text.
inline std::string GetFieldText(vtkFieldData* fields, const char* name)
{
  auto* array = vtkStringArray::SafeDownCast(fields->GetAbstractArray(name));
  return array && array->GetNumberOfValues() > 0 ? array->GetValue(0) : std::string();
}

inline std::string LengthUnit(vtkFieldData* fields)
{
  return IsGeographic(fields) ? "m" : GetFieldText(fields, arrays::LengthUnit);
}

/// As a GIS calls a unit that it does not know.
inline std::string LengthUnitOrMapUnits(vtkFieldData* fields)
{
  return LengthUnit(fields).empty() ? "map units" : LengthUnit(fields);
}

} // namespace multiscale
