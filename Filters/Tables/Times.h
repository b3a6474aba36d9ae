// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/TableBody.h"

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

/// The columns that together give a row's time: one, or a date and a time of day, or year, month,
/// day and so on. Columns headed by one of `sites` are passed over. Throws Error.
std::vector<int> FindTimeColumns(
  const TableHead& head, const ReadOptions& options, const NameIndex& sites);

/// Decides on the format from all rows. Throws Error if it stays ambiguous.
TimeAxis ReadTimes(const TableHead& head, const TableBody& body, const std::vector<int>& columns,
  TimeFormat format, ReadReport& report);

/// "hours" for "Time (h)" or "hours since"; empty if no word names a unit.
std::string FindTimeUnit(std::string_view text);

/// NaN for a unit without a fixed length.
double SecondsPer(const std::string& unit);

/// The unit in which a record with that step reads best.
std::string SuitableUnit(double stepInSeconds);

} // namespace multiscale
