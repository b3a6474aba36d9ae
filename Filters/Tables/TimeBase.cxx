// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/TimeBase.h"

#include "Filters/Tables/Names.h"
#include "Solver/Core/Error.h"
#include "Solver/Core/Types.h"

#include <date/date.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>

namespace multiscale
{
namespace
{

/// "+5", "-0530", "5:30" or "5.5", in hours.
double ParseOffset(std::string_view text)
{
  const double sign = text[0] == '-' ? -1 : 1;
  text.remove_prefix(text[0] == '-' || text[0] == '+' ? 1 : 0);
  const std::size_t mark = std::min(text.find_first_of(":.,"), text.size());
  const std::size_t end = mark == text.size() && mark > 2 ? mark - 2 : mark;
  const std::string hours(text.substr(0, end));
  const std::string rest(text.substr(std::min(end == mark ? end + 1 : end, text.size())));
  const auto fits = [](const std::string& digits)
  { return digits.size() <= 2 && std::all_of(digits.begin(), digits.end(), IsDigit); };
  if (hours.empty() || !fits(hours) || !fits(rest))
  {
    return Missing;
  }
  const double parts = mark < text.size() && text[mark] != ':' ? std::pow(10, rest.size()) : 60;
  const double offset = std::stoi(hours) + std::stoi("0" + rest) / parts;
  return offset <= 14 ? sign * offset : Missing;
}

} // namespace

std::string TimeBase::Format(double time) const
{
  return this->HasDates() ? FormatDate(time) + (this->Is == UtcDates ? "Z" : "")
                          : Text(std::setprecision(12), time);
}

std::string FormatDate(double seconds)
{
  constexpr double range = 9e14; // What the library's years can hold.
  const date::sys_time<std::chrono::milliseconds> time(
    std::chrono::milliseconds(std::llround(std::clamp(1000 * seconds, -range, range))));
  const auto whole = date::floor<std::chrono::seconds>(time);
  return whole == time ? date::format(std::locale::classic(), "%FT%T", whole)
                       : date::format(std::locale::classic(), "%FT%T", time);
}

double ZoneOffset(std::string_view zone)
{
  // Abbreviations are not unique across the world. These are unique among the regions that they
  // cover, and the clocks of one network lie in one region.
  static const std::map<std::string, double, std::less<>> hours{ { "z", 0 }, { "utc", 0 },
    { "gmt", 0 }, { "nst", -3.5 }, { "ndt", -2.5 }, { "ast", -4 }, { "adt", -3 }, { "est", -5 },
    { "edt", -4 }, { "cst", -6 }, { "cdt", -5 }, { "mst", -7 }, { "mdt", -6 }, { "pst", -8 },
    { "pdt", -7 }, { "akst", -9 }, { "akdt", -8 }, { "hst", -10 }, { "wet", 0 }, { "west", 1 },
    { "bst", 1 }, { "cet", 1 }, { "cest", 2 }, { "mez", 1 }, { "mesz", 2 }, { "eet", 2 },
    { "eest", 3 }, { "awst", 8 }, { "acst", 9.5 }, { "acdt", 10.5 }, { "aest", 10 }, { "aedt", 11 },
    { "nzst", 12 }, { "nzdt", 13 } };
  std::string text = Fold(zone);
  text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
  if (const auto found = hours.find(text); found != hours.end())
  {
    return 3600 * found->second;
  }
  const bool prefixed = text.rfind("utc", 0) == 0 || text.rfind("gmt", 0) == 0;
  return text.empty() ? Missing : std::round(3600 * ParseOffset(text.substr(prefixed ? 3 : 0)));
}

double KnownZoneOffset(std::string_view zone)
{
  const double offset = ZoneOffset(zone);
  if (std::isnan(offset))
  {
    throw Error("The stamps cannot be compared: they are in several time zones, and ",
      zone.empty() ? "some do not say which" : '"' + CleanText(zone) + "\" is not known",
      ". Give each an offset such as +01:00.");
  }
  return offset;
}

} // namespace multiscale
