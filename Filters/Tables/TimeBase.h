// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>
#include <string_view>

namespace multiscale
{

constexpr double SecondsPerDay = 86400;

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

  /// The zone of Dates, or what Numbers count from, as the file says it. Empty if it does not.
  std::string Reference;

  bool HasDates() const { return this->Is >= Dates; }

  /// A time as a message gives it.
  std::string Format(double time) const;
};

/// ISO 8601, without a zone.
std::string FormatDate(double seconds);

/// The seconds by which a zone such as "EDT", "+05:30" or "GMT-5" is ahead of UTC. NaN if unknown.
double ZoneOffset(std::string_view zone);

/// The same, but an unknown zone throws Error.
double KnownZoneOffset(std::string_view zone);

} // namespace multiscale
