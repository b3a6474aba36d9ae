// SPDX-License-Identifier: BSD-3-Clause
#include "Dates.h"

#include "ArrayNames.h"
#include "Filters/Tables/Text/Stamps.h"
#include "Filters/Tables/TimeBase.h"
#include "Filters/Tables/TimeUnits.h"
#include "Solver/Core/Error.h"
#include "Solver/Core/Types.h"

#include <cmath>

namespace multiscale
{
namespace
{

/// As "2024-03-01 21:00:00", or empty.
std::string Moment(vtkFieldData* fields, double time)
{
  const auto origin = ParseStamp(GetFieldText(fields, arrays::TimeOrigin));
  const double seconds = time * SecondsPer(GetFieldText(fields, arrays::TimeUnit));
  const double moment = origin ? ToSeconds(*origin, TimeFormat::YearFirst) + seconds : seconds;
  return origin && std::isfinite(moment) ? FormatDate(std::round(moment)).replace(10, 1, " ") : "";
}

std::string Day(const std::string& moment)
{
  return moment.substr(0, 10);
}

} // namespace

bool HasDates(vtkFieldData* fields)
{
  return !Moment(fields, 0).empty();
}

double TimeShift(vtkFieldData* fields, vtkFieldData* other)
{
  const auto origin = [](vtkFieldData* some)
  {
    const auto stamp = ParseStamp(GetFieldText(some, arrays::TimeOrigin));
    return stamp ? ToSeconds(*stamp, TimeFormat::YearFirst) : Missing;
  };
  const double shift =
    (origin(other) - origin(fields)) / SecondsPer(GetFieldText(fields, arrays::TimeUnit));
  return std::isfinite(shift) ? shift : 0;
}

std::string DurationText(vtkFieldData* fields, double time)
{
  const std::string unit = GetFieldText(fields, arrays::TimeUnit);
  return unit.empty() ? Text(time) : Text(time, " ", time == 1 ? Singular(unit) : unit);
}

std::string DateText(vtkFieldData* fields, double time)
{
  const std::string moment = Moment(fields, time);
  if (moment.empty())
  {
    return "Time " + DurationText(fields, time);
  }
  const double unit = SecondsPer(GetFieldText(fields, arrays::TimeUnit));
  const bool utc = GetFieldText(fields, arrays::TimeOrigin).back() == 'Z';
  return unit >= SecondsPerDay ? Day(moment)
                               : moment.substr(0, unit < 3600 ? 19 : 16) + (utc ? " UTC" : "");
}

std::string SpanText(vtkFieldData* fields, double begin, double end)
{
  const std::string first = Day(Moment(fields, begin)), last = Day(Moment(fields, end));
  return first == last ? first : first + " to " + last;
}

std::string Singular(const std::string& timeUnit)
{
  return timeUnit.substr(0, timeUnit.size() - (timeUnit.size() > 3 && timeUnit.back() == 's'));
}

} // namespace multiscale
