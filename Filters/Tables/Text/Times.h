// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/TableBody.h"
#include "Filters/Tables/Text/TimeColumns.h"
#include "Filters/Tables/TimeBase.h"

namespace multiscale
{

struct TimeAxis
{
  TimeBase Base;
  std::vector<double> Times; ///< Per row.
};

/// Decides on the format from all rows. Dates in several zones are converted to UTC.
/// Throws Error if it stays ambiguous.
TimeAxis ReadTimes(const TableHead& head, const TableBody& body, const TimeColumns& columns,
  TimeFormat format, ReadReport& report);

} // namespace multiscale
