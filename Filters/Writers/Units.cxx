// SPDX-License-Identifier: BSD-3-Clause
#include "Units.h"

#include "ArrayNames.h"
#include "Dates.h"

#include <algorithm>

namespace multiscale
{

std::string UnitOfArray(const std::string& name, vtkFieldData* fields)
{
  const auto isOneOf = [&](std::initializer_list<std::string> quantities)
  {
    return std::any_of(quantities.begin(), quantities.end(),
      [&](const std::string& quantity)
      { return name == quantity || name == quantity + "Lower" || name == quantity + "Upper"; });
  };
  std::string time = GetFieldText(fields, arrays::TimeUnit);
  std::string value = GetFieldText(fields, arrays::ValueUnit);
  std::string length = LengthUnitOrMapUnits(fields);
  if (isOneOf({ arrays::Time, arrays::Delay, "Spread", "PeakTime", "ArrivalTime", "LimitTime",
        "TimeAboveLimit", "ClearTime", "StartTime" }))
  {
    return time;
  }
  if (isOneOf({ "Length", "Dispersivity", "Distance", "PositionRadius" }))
  {
    return length;
  }
  if (isOneOf({ "Speed", "Velocity" }))
  {
    return time.empty() ? "" : length + "/" + Singular(time);
  }
  if (isOneOf({ arrays::Value, arrays::Response, "Lower", "Upper", "Peak", "Forecast", "Measured",
        "Predicted", "Misfit", "Bias" }))
  {
    return value;
  }
  if (isOneOf({ "Exposure" }))
  {
    return time.empty() || value.empty() ? "" : value + " * " + time;
  }
  if (isOneOf({ "MassRecovered" }))
  {
    return value.empty() ? "" : value + " * volume";
  }
  return "";
}

std::string UnitOfColumn(const std::string& name, vtkFieldData* fields)
{
  return name != arrays::Time && fields->HasArray(arrays::CurveUnit)
    ? GetFieldText(fields, arrays::CurveUnit)
    : UnitOfArray(name, fields);
}

} // namespace multiscale
