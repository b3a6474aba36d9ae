// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>

class vtkFieldData;

namespace multiscale
{

/// Whether the field data tells the date of each time.
bool HasDates(vtkFieldData* fields);

/// The time, on the axis of `fields`, at which that of `other` has its zero. Zero without dates.
double TimeShift(vtkFieldData* fields, vtkFieldData* other);

// Texts for arrays::Date. The field data has the record's time unit and origin.

/// "21 hours", or "21" without a unit.
std::string DurationText(vtkFieldData* fields, double time);

/// "2024-03-01 21:00", or else the time as the slider has it.
std::string DateText(vtkFieldData* fields, double time);

/// "2024-03-01 to 2024-05-23", or nothing for a record without dates.
std::string SpanText(vtkFieldData* fields, double begin, double end);

/// "hour" for "hours".
std::string Singular(const std::string& timeUnit);

} // namespace multiscale
