// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <string>

namespace multiscale
{

/// The length of a unit such as "km" or "US_survey_foot". NaN if it is no length.
double MetresPer(const std::string& unit);

/// Turns times in a unit such as "hours since 2020-01-01" into seconds since 1970, in UTC. Returns
/// false, and leaves them, if the unit has no valid origin. With `proleptic`, an origin before the
/// calendar reform of 1582 is Gregorian too.
bool ConvertToDates(const std::string& unit, bool proleptic, RowMatrix& times);

} // namespace multiscale
