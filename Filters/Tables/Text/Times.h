// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/TableBody.h"

namespace multiscale
{

/// What the numbers of a time axis mean.
struct TimeBase
{
  enum Kind
  {
    Numbers,    ///< As written, in Unit.
    TimesOfDay, ///< Seconds since a midnight.
    Dates,      ///< Seconds since 1970, on the clock of the file.
    UtcDates
  };
  Kind Is = Numbers;
  std::string Unit; ///< Empty if unknown.

  bool HasDates() const { return this->Is >= Dates; }

  /// A time as a message gives it.
  std::string Format(double time) const;
};

struct TimeAxis
{
  TimeBase Base;
  std::vector<double> Times; ///< Per row.
};

/// Decides on the format from all rows. Throws Error if it stays ambiguous.
TimeAxis ReadTimes(const TableHead& head, const TableBody& body, const std::vector<int>& columns,
  TimeFormat format, ReadReport& report);

} // namespace multiscale
