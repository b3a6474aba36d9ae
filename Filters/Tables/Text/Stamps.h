// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/ReadOptions.h"
#include "Filters/Tables/TimeBase.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace multiscale
{

/// A date, a time of day or both, before the order of day, month and year is known.
struct Stamp
{
  std::array<int, 3> Parts{};

  /// The order of the parts, where a month's name or a leading year shows it.
  TimeFormat Order = TimeFormat::Automatic;
  bool EndsInYear = false;
  bool Dotted = false;
  bool HasDate = false;
  bool HasClock = false;
  bool HasOffset = false;

  /// Since midnight, less the offset from UTC.
  double Seconds = 0;

  /// A zone's abbreviation, such as "cet". It is not applied to Seconds.
  std::string Zone;
};

/// Nothing if the text is not shaped like a date or a time of day. A bare number is not.
std::optional<Stamp> ParseStamp(std::string_view text);

/// A date without separators, such as 20240301 or 202403011230.
std::optional<Stamp> ParseCompactStamp(std::string_view text);

/// Seconds since 1970, or NaN if that order gives no date of the calendar.
double ToSeconds(const Stamp& stamp, TimeFormat order);

double SerialToSeconds(double serial);

} // namespace multiscale
