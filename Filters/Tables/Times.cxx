// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Times.h"

#include "Filters/Tables/Numbers.h"
#include "Filters/Tables/Stamps.h"
#include "Solver/Prepare/TimeGrid.h"

#include <algorithm>
#include <array>
#include <iomanip>

namespace multiscale
{
namespace
{

using Times = std::vector<double>;

struct Unit
{
  const char* Name;
  const char* Spellings;
  double Seconds;
  double FromStep; ///< It suits records with at least this step, in seconds.
};

constexpr double Never = std::numeric_limits<double>::infinity();
constexpr std::array<Unit, 7> Units{ { { "milliseconds", "milliseconds ms", 1e-3, Never },
  { "seconds", "seconds second sec secs s", 1, 0 },
  { "minutes", "minutes minute min mins", 60, 10 }, { "hours", "hours hour hr hrs h", 3600, 280 },
  { "days", "days day d", SecondsPerDay, 0.9 * SecondsPerDay },
  { "months", "months month", Missing, Never },
  { "years", "years year yr", 365.25 * SecondsPerDay, 330 * SecondsPerDay } } };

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

/// Zero for a column that cannot be the time.
int RankAsTime(const Column& column, bool isFirst)
{
  const bool named = column.Role == Role::Date || column.Role == Role::Time;
  switch (column.Kind)
  {
    case CellKind::Date:
      return named ? 7 : 6;
    case CellKind::Clock:
      return 4;
    case CellKind::Number:
      return column.Role == Role::Date ? 5 : named ? 3 : isFirst && column.Role == Role::Unknown;
    default:
      return 0;
  }
}

/// Spreadsheets add a midnight to a bare date.
std::string WithoutMidnight(const std::string& date)
{
  const std::size_t at = date.find_last_of(" T");
  const bool midnight = at != std::string::npos && date.find(':', at) != std::string::npos &&
    date.find_first_not_of("0:", at + 1) == std::string::npos;
  return midnight ? date.substr(0, at) : date;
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
    if (column.Kind == CellKind::Clock)
    {
      return (time + offset) % head.Width();
    }
    bool divides = false;
    for (std::size_t row = 1; row < std::min(dates.Cells.size(), column.Cells.size()); ++row)
    {
      divides |=
        dates.Cells[row] == dates.Cells[row - 1] && column.Cells[row] != column.Cells[row - 1];
    }
    if (mustBeClear && divides && column.Role == Role::Time && column.Kind == CellKind::Number &&
      sites.FindHeader(column.Header) < 0)
    {
      throw Error("It is ambiguous what column \"", column.Header, "\" adds to \"", dates.Header,
        "\". Write times of day as 12:30, or set TimeColumn to one of the two.");
    }
  }
  return -1;
}

TextColumn Join(const TextColumn& left, char separator, const TextColumn& right)
{
  TextColumn joined;
  std::unordered_map<std::size_t, int> codes;
  for (std::size_t row = 0; row < left.Codes.size(); ++row)
  {
    const auto [entry, isNew] =
      codes.try_emplace(left.Codes[row] * right.Texts.size() + right.Codes[row], codes.size());
    if (isNew)
    {
      joined.Texts.push_back(WithoutMidnight(left[row]) + separator + right[row]);
    }
    joined.Codes.push_back(entry->second);
  }
  return joined;
}

Times Distinct(Times times)
{
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

/// The part of their usual grid that the times fill.
double Regularity(const Times& times)
{
  const Times distinct = Distinct(times);
  return UsualStep(distinct) * (distinct.size() - 1) / (distinct.back() - distinct.front());
}

std::size_t CountInvalid(const Times& times)
{
  return std::count_if(times.begin(), times.end(), [](double time) { return std::isnan(time); });
}

/// The times under each order of day, month and year that gives other, valid ones.
std::vector<Times> PossibleReadings(
  const std::vector<Stamp>& stamps, const std::vector<std::string>& texts, TimeFormat format)
{
  std::vector<Times> readings;
  Times nearest;
  for (const auto order : { TimeFormat::DayFirst, TimeFormat::MonthFirst, TimeFormat::YearFirst })
  {
    // Dots with the year at the end are day first wherever they are used.
    if ((format != TimeFormat::Automatic && format != order) ||
      (!readings.empty() && stamps[0].Dotted && stamps[0].EndsInYear))
    {
      continue;
    }
    Times times(stamps.size());
    std::transform(stamps.begin(), stamps.end(), times.begin(),
      [&](const Stamp& stamp) { return ToSeconds(stamp, order); });
    if (CountInvalid(times) > 0)
    {
      nearest = nearest.empty() || CountInvalid(times) < CountInvalid(nearest) ? times : nearest;
    }
    else if (std::find(readings.begin(), readings.end(), times) == readings.end())
    {
      readings.push_back(std::move(times));
    }
  }
  if (readings.empty())
  {
    const auto bad =
      std::find_if(nearest.begin(), nearest.end(), [](double t) { return std::isnan(t); });
    throw Error('"' + CleanText(texts[bad - nearest.begin()]),
      "\" is no date when read like the "
      "others. Correct it, or check TimeFormat.");
  }
  return readings;
}

/// One reading wins if it alone makes the sampling regular.
Times ChooseReading(std::vector<Times> readings, const std::vector<std::string>& texts)
{
  if (readings.size() > 1)
  {
    constexpr std::size_t enoughToJudge = 8;
    std::stable_sort(readings.begin(), readings.end(),
      [](const Times& a, const Times& b) { return Regularity(a) > Regularity(b); });
    if (texts.size() < enoughToJudge ||
      !(Regularity(readings[0]) > std::max(0.5, 3 * Regularity(readings[1]))))
    {
      const auto [one, other] =
        std::mismatch(readings[0].begin(), readings[0].end(), readings[1].begin());
      throw Error("The dates are ambiguous: \"", CleanText(texts[one - readings[0].begin()]),
        "\" may be ", FormatDate(*one), " or ", FormatDate(*other),
        ". Set TimeFormat to Day First, Month First or Year First, or write them as 2024-01-31.");
    }
  }
  return std::move(readings[0]);
}

TimeAxis ReadDates(
  const std::vector<Stamp>& stamps, const std::vector<std::string>& texts, TimeFormat format)
{
  TimeAxis axis;
  axis.Base.Is = !stamps[0].HasDate ? TimeBase::TimesOfDay
    : stamps[0].HasOffset           ? TimeBase::UtcDates
                                    : TimeBase::Dates;
  for (std::size_t i = 0; i < stamps.size(); ++i)
  {
    if (stamps[i].HasDate != stamps[0].HasDate || stamps[i].HasOffset != stamps[0].HasOffset ||
      stamps[i].Zone != stamps[0].Zone)
    {
      throw Error("The stamps ", ListOf({ CleanText(texts[0]), CleanText(texts[i]) }),
        " cannot be "
        "compared. Give all a date, and either none a zone or all an offset such as +01:00.");
    }
  }
  axis.Times = ChooseReading(PossibleReadings(stamps, texts, format), texts);
  return axis;
}

/// Stops at the first text that is no stamp.
std::vector<Stamp> ParseStamps(
  const std::vector<std::string>& texts, std::optional<Stamp> (*parse)(std::string_view))
{
  std::vector<Stamp> stamps;
  for (const std::string& text : texts)
  {
    const auto stamp = parse(text);
    if (!stamp ||
      (parse == ParseCompactStamp && std::isnan(ToSeconds(*stamp, TimeFormat::YearFirst))))
    {
      break;
    }
    stamps.push_back(*stamp);
  }
  return stamps;
}

bool AreSerials(const Times& numbers, const Column& column, ReadReport& report)
{
  const Times distinct = Distinct(numbers);
  const double middle = distinct[distinct.size() / 2];
  if (column.Role == Role::Date)
  {
    return middle > 3000 && middle < 100000; // Smaller ones are years.
  }
  if (distinct.front() < 25569 || middle > 55000 || !FindTimeUnit(column.Header).empty())
  {
    return false;
  }
  const bool serials = UsualStep(distinct) < 2;
  report.Add(ReadReport::Warning, "Times",
    serials ? "read as a spreadsheet's dates. If they are plain numbers, set TimeFormat to Number."
            : "read as plain numbers. If they are dates, set TimeFormat to Spreadsheet Serial.");
  return serials;
}

TimeAxis ReadNumbers(const std::vector<std::string>& texts, const Column& column, char mark,
  TimeFormat format, ReadReport& report)
{
  TimeAxis axis;
  axis.Base.Unit = FindTimeUnit(column.Header);
  const auto isDamaged = [&](const std::string& text)
  { return !ParseNumber(text, mark).HasValue(); };
  const char other = mark == '.' ? ',' : '.';
  const char used = std::any_of(texts.begin(), texts.end(), isDamaged) ? other : mark;
  for (const std::string& text : texts)
  {
    const Number number = ParseNumber(text, used);
    const std::string unit = number.Unit.empty() ? axis.Base.Unit : FindTimeUnit(number.Unit);
    axis.Base.Unit = axis.Times.empty() ? unit : axis.Base.Unit;
    if (number.Is != Number::Plain || !(std::abs(number.Value) < 1e100) || unit != axis.Base.Unit)
    {
      throw Error("The time \"", CleanText(text), "\" is not written like the others in column \"",
        column.Header, "\". Write all as dates, or all as numbers in one unit.");
    }
    axis.Times.push_back(number.Value);
  }
  if (format == TimeFormat::SpreadsheetSerial ||
    (format == TimeFormat::Automatic && AreSerials(axis.Times, column, report)))
  {
    std::transform(axis.Times.begin(), axis.Times.end(), axis.Times.begin(), SerialToSeconds);
    axis.Base = { TimeBase::Dates, "" };
  }
  return axis;
}

TimeAxis ReadDistinctTimes(const std::vector<std::string>& texts, const Column& column, char mark,
  TimeFormat format, ReadReport& report)
{
  if (format != TimeFormat::Number && format != TimeFormat::SpreadsheetSerial)
  {
    for (const auto parse : { ParseStamp, ParseCompactStamp })
    {
      const std::vector<Stamp> stamps = ParseStamps(texts, parse);
      if (stamps.size() == texts.size())
      {
        return ReadDates(stamps, texts, format);
      }
      if (2 * stamps.size() > texts.size() || (!stamps.empty() && parse == ParseStamp))
      {
        throw Error("The time \"", CleanText(texts[stamps.size()]), "\" in column \"",
          column.Header, "\" is no date like \"", CleanText(texts[0]),
          "\". Correct it, or check TimeFormat.");
      }
    }
  }
  return ReadNumbers(texts, column, mark, format, report);
}

} // namespace

std::string TimeBase::Format(double time) const
{
  return this->HasDates() ? FormatDate(time) + (this->Is == UtcDates ? "Z" : "")
                          : Text(std::setprecision(12), time);
}

std::vector<int> FindTimeColumns(
  const TableHead& head, const ReadOptions& options, const NameIndex& sites)
{
  int best = -1;
  std::pair<int, std::size_t> bestRank{ 1, 0 };
  for (int i = 0; i < head.Width(); ++i)
  {
    const Column& column = head.Columns[i];
    const int kind = RankAsTime(column, i == 0);
    if (kind > 0 && (column.Kind != CellKind::Number || sites.FindHeader(column.Header) < 0))
    {
      // Of two columns of dates, one that never changes is not the time of the samples.
      if (const std::pair<int, std::size_t> rank{ kind, 1 + (column.CountDistinct() > 1) };
          rank > bestRank)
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
  else if (auto calendar = FindCalendarColumns(head); !calendar.empty() && bestRank.first < 6)
  {
    return calendar;
  }
  if (best < 0)
  {
    throw Error(
      "No column of times was found. Set TimeColumn to one of ", ListOf(head.Headers()), ".");
  }
  const int clock = FindClockColumn(head, best, sites, options.TimeColumn.empty());
  return clock < 0 ? std::vector{ best } : std::vector{ best, clock };
}

TimeAxis ReadTimes(const TableHead& head, const TableBody& body, const std::vector<int>& columns,
  TimeFormat format, ReadReport& report)
{
  const TextColumn* stamps = &body.Texts.at(columns[0]);
  TextColumn joined;
  for (std::size_t i = 1; i < columns.size(); ++i)
  {
    const char separator = head.Columns[columns[i]].Kind == CellKind::Clock ? ' ' : " -- ::"[i];
    joined = Join(*stamps, separator, body.Texts.at(columns[i]));
    stamps = &joined;
  }
  if (stamps->Texts.empty())
  {
    throw Error(
      "No row has a time in column \"", head.Columns[columns[0]].Header, "\". Set TimeColumn.");
  }
  TimeAxis axis =
    ReadDistinctTimes(stamps->Texts, head.Columns[columns[0]], body.Mark, format, report);
  Times rows(stamps->Codes.size());
  for (std::size_t row = 0; row < rows.size(); ++row)
  {
    rows[row] = axis.Times[stamps->Codes[row]];
    if (axis.Base.Is == TimeBase::TimesOfDay && row > 0 &&
      rows[row] < rows[row - 1] - SecondsPerDay / 2)
    {
      throw Error("The times of day seem to pass midnight at \"", CleanText((*stamps)[row]),
        "\". Add a column of dates.");
    }
  }
  axis.Times = std::move(rows);
  return axis;
}

std::string FindTimeUnit(std::string_view text)
{
  for (const std::string& word : Words(text))
  {
    for (const Unit& unit : Units)
    {
      const auto spellings = Words(unit.Spellings);
      if (std::find(spellings.begin(), spellings.end(), word) != spellings.end())
      {
        return unit.Name;
      }
    }
  }
  return {};
}

double SecondsPer(const std::string& unit)
{
  const auto found =
    std::find_if(Units.begin(), Units.end(), [&](const Unit& known) { return known.Name == unit; });
  return found == Units.end() ? Missing : found->Seconds;
}

std::string SuitableUnit(double stepInSeconds)
{
  return std::find_if(
    Units.rbegin(), Units.rend(), [&](const Unit& unit) { return stepInSeconds >= unit.FromStep; })
    ->Name;
}

} // namespace multiscale
