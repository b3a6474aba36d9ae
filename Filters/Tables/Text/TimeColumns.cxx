// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/TimeColumns.h"

#include "Filters/Tables/ReadReport.h"
#include "Filters/Tables/TimeBase.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Year, month, and as many of day, hour, minute and second as the table has. None without a month.
std::vector<int> FindCalendarColumns(const TableHead& head)
{
  const NameIndex headers(head.Headers());
  std::vector<int> columns;
  for (const char* part : { "year", "month", "day", "hour", "minute", "second" })
  {
    if (headers.Find(part) < 0)
    {
      break;
    }
    columns.push_back(headers.Find(part));
  }
  return columns.size() > 1 ? columns : std::vector<int>();
}

/// How likely a column is to be the time, from least to most.
enum class TimeRank
{
  None,
  First,
  CountsTime, ///< Such as "step" or "day".
  SaysTime,
  Clock,
  SaysDate,
  Dates,
  NamedDates
};

TimeRank RankAsTime(const Column& column, bool isFirst)
{
  if (column.Kind == CellKind::Date)
  {
    return column.Role == Role::Date || column.Role == Role::Time ? TimeRank::NamedDates
                                                                  : TimeRank::Dates;
  }
  if (column.Kind != CellKind::Number)
  {
    return column.Kind == CellKind::Clock ? TimeRank::Clock : TimeRank::None;
  }
  if (column.Role == Role::Time)
  {
    const auto says = [&](const char* word) { return HasWord(column.Header, word); };
    return (says("time") || says("t")) && !says("step") ? TimeRank::SaysTime : TimeRank::CountsTime;
  }
  return column.Role == Role::Date            ? TimeRank::SaysDate
    : isFirst && column.Role == Role::Unknown ? TimeRank::First
                                              : TimeRank::None;
}

bool SaysZone(const Column& column)
{
  const auto says = [&](const char* word) { return HasWord(WithoutUnit(column.Header), word); };
  return column.Kind != CellKind::Date &&
    (says("tz") || says("timezone") || says("zeitzone") || (says("time") && says("zone")) ||
      ((says("utc") || says("gmt")) && says("offset")));
}

/// The next column after the time that says so in its header, or that is full of known zones.
int FindZoneColumn(const TableHead& head, int time, const NameIndex& sites)
{
  // Without a header to say so, "WET" and "WEST" are likelier the weather and a place.
  const auto isZone = [](const std::string& cell)
  { return cell.size() > 2 && cell[0] >= 'A' && cell[0] < 'W' && !std::isnan(ZoneOffset(cell)); };
  for (int offset = 1; offset < head.Width(); ++offset)
  {
    const Column& column = head.Columns[(time + offset) % head.Width()];
    const bool holdsZones = offset <= 2 && !column.Cells.empty() && column.Role != Role::Site &&
      std::all_of(column.Cells.begin(), column.Cells.end(), isZone) &&
      sites.Find(column.Cells[0]) < 0;
    if ((holdsZones || (column.HasHeader && SaysZone(column))) &&
      sites.FindHeader(column.Header) < 0)
    {
      return (time + offset) % head.Width();
    }
  }
  return -1;
}

/// The times of day that go with a column of bare dates, or -1.
int FindClockColumn(const TableHead& head, int time, const NameIndex& sites, bool mustBeClear)
{
  const Column& dates = head.Columns[time];
  const auto hasClock = [](const std::string& cell)
  { return WithoutMidnight(cell).find(':') != std::string::npos; };
  if (std::any_of(dates.Cells.begin(), dates.Cells.end(), hasClock))
  {
    return -1;
  }
  for (int offset = 1; offset < head.Width(); ++offset)
  {
    const Column& column = head.Columns[(time + offset) % head.Width()];
    if (column.Kind == CellKind::Clock && !SaysZone(column))
    {
      return (time + offset) % head.Width();
    }
    bool divides = false;
    for (std::size_t row = 1; row < std::min(dates.Cells.size(), column.Cells.size()); ++row)
    {
      divides |=
        dates.Cells[row] == dates.Cells[row - 1] && column.Cells[row] != column.Cells[row - 1];
    }
    if (mustBeClear && divides && !SaysZone(column) && column.Role == Role::Time &&
      column.Kind == CellKind::Number && sites.FindHeader(column.Header) < 0)
    {
      throw Error("It is ambiguous what column \"", column.Header, "\" adds to \"", dates.Header,
        "\". Write times of day as 12:30, or set TimeColumn to one of the two.");
    }
  }
  return -1;
}

} // namespace

std::string WithoutMidnight(const std::string& date)
{
  const std::size_t at = date.find_last_of(" T");
  const bool midnight = at != std::string::npos && date.find(':', at) != std::string::npos &&
    date.find_first_not_of("0:", at + 1) == std::string::npos;
  return midnight ? date.substr(0, at) : date;
}

std::vector<int> TimeColumns::All() const
{
  std::vector<int> all = this->Parts;
  all.resize(all.size() + (this->Zone >= 0 ? 1 : 0), this->Zone);
  return all;
}

TimeColumns FindTimeColumns(
  const TableHead& head, const ReadOptions& options, const NameIndex& sites)
{
  int best = -1;
  std::pair bestRank{ TimeRank::None, false };
  for (int i = 0; i < head.Width(); ++i)
  {
    const Column& column = head.Columns[i];
    const TimeRank kind = RankAsTime(column, i == 0);
    if (kind != TimeRank::None && !SaysZone(column) &&
      (column.Kind != CellKind::Number || sites.FindHeader(column.Header) < 0))
    {
      // Of two columns of dates, one that never changes is not the time of the samples.
      if (const std::pair rank{ kind, column.CountDistinct() > 1 }; rank > bestRank)
      {
        best = i;
        bestRank = rank;
      }
    }
  }
  if (!options.TimeColumn.empty())
  {
    best = head.Find(options.TimeColumn);
  }
  else if (auto calendar = FindCalendarColumns(head);
           !calendar.empty() && bestRank.first < TimeRank::Dates)
  {
    return { calendar, FindZoneColumn(head, calendar.back(), sites) };
  }
  if (best < 0)
  {
    throw Error(
      "No column of times was found. Set TimeColumn to one of ", ListOf(head.Headers()), ".");
  }
  const int clock = FindClockColumn(head, best, sites, options.TimeColumn.empty());
  return { clock < 0 ? std::vector{ best } : std::vector{ best, clock },
    FindZoneColumn(head, best, sites) };
}

} // namespace multiscale
