// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Times.h"

#include "Filters/Tables/Text/Numbers.h"
#include "Filters/Tables/Text/Stamps.h"
#include "Filters/Tables/Text/TimeColumns.h"
#include "Filters/Tables/TimeUnits.h"
#include "Solver/Prepare/TimeGrid.h"

#include <algorithm>

namespace multiscale
{
namespace
{

using Times = std::vector<double>;

/// An error that one entry of a list of texts is to blame for.
struct TextError : Error
{
  template <typename... Parts>
  explicit TextError(std::size_t code, const Parts&... parts)
    : Error(parts...)
    , Code(code)
  {
  }
  std::size_t Code;
};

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
  const double filled =
    UsualStep(distinct) * (distinct.size() - 1) / (distinct.back() - distinct.front());
  return filled > 0 ? std::min(filled, 1 / filled) : 0;
}

/// Rows need not be in order, but a reading that puts them in order is the likelier.
double Plausibility(const Times& times)
{
  return Regularity(times) * (std::is_sorted(times.begin(), times.end()) ? 1 : 0.25);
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
    throw TextError(bad - nearest.begin(), '"' + CleanText(texts[bad - nearest.begin()]),
      "\" is no date when read like the "
      "others. Correct it, or check TimeFormat.");
  }
  return readings;
}

/// One reading wins if it alone makes the sampling regular and the rows run in order.
Times ChooseReading(std::vector<Times> readings, const std::vector<std::string>& texts)
{
  if (readings.size() > 1)
  {
    constexpr std::size_t enoughToJudge = 8;
    std::stable_sort(readings.begin(), readings.end(),
      [](const Times& a, const Times& b) { return Plausibility(a) > Plausibility(b); });
    if (texts.size() < enoughToJudge || Regularity(readings[0]) < 0.5 ||
      Plausibility(readings[0]) < 3 * Plausibility(readings[1]))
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

/// `zones` has a row per time. Those that agree stay on their clock.
void ApplyZones(const TextColumn& zones, TimeAxis& axis, ReadReport& report)
{
  const std::string first = Fold(zones[0]);
  std::vector<bool> used(zones.Texts.size());
  bool agree = true;
  for (const int code : zones.Codes)
  {
    agree = agree && (used[code] || Fold(zones.Texts[code]) == first);
    used[code] = true;
  }
  if (agree)
  {
    axis.Base.Reference = CleanText(zones[0]);
    return;
  }
  std::vector<double> offsets(zones.Texts.size(), Missing);
  for (std::size_t row = 0; row < axis.Times.size(); ++row)
  {
    double& offset = offsets[zones.Codes[row]];
    try
    {
      if (std::isnan(offset))
      {
        offset = KnownZoneOffset(zones[row]);
        report.Add(ReadReport::Note, "Converted to UTC from", CleanText(zones[row]));
      }
    }
    catch (const Error& error)
    {
      throw TextError(row, error.what());
    }
    axis.Times[row] -= offset;
  }
  axis.Base.Is = TimeBase::UtcDates;
}

/// A row without a zone takes that of the row above if it has only a date, or if all others agree.
TextColumn FillZones(TextColumn zones, const Times& times)
{
  const auto& texts = zones.Texts;
  const auto blank = std::find(texts.begin(), texts.end(), "");
  const int none = blank - texts.begin();
  int last = none == 0 ? 1 : 0;
  for (std::size_t row = 0; row < times.size() && texts.size() > 1; ++row)
  {
    int& code = zones.Codes[row];
    const bool clear = texts.size() == 2 || std::fmod(times[row], SecondsPerDay) == 0;
    code = code == none && clear ? last : code;
    last = code == none ? last : code;
  }
  return zones;
}

/// The zone in a header such as "Date Time, GMT-05:00" or "Time (CET)". Empty if there is none.
std::string ZoneOfHeader(const std::string& header)
{
  for (std::size_t at = 1; at < header.size(); ++at)
  {
    if (!IsInWord(header[at - 1]) && header[at] >= 'A' && header[at] < 'Z')
    {
      std::string rest = header.substr(at, header.find_first_of(")]", at) - at);
      if (!std::isnan(ZoneOffset(rest)))
      {
        return rest;
      }
    }
  }
  return {};
}

TimeAxis ReadDates(const std::vector<Stamp>& stamps, const std::vector<std::string>& texts,
  TimeFormat format, ReadReport& report)
{
  TimeAxis axis;
  axis.Base.Is = !stamps[0].HasDate ? TimeBase::TimesOfDay
    : stamps[0].HasOffset           ? TimeBase::UtcDates
                                    : TimeBase::Dates;
  TextColumn zones;
  for (std::size_t i = 0; i < stamps.size(); ++i)
  {
    const std::string_view zone = stamps[i].HasOffset ? "utc" : std::string_view(stamps[i].Zone);
    const auto known = std::find(zones.Texts.begin(), zones.Texts.end(), zone);
    zones.Codes.push_back(known - zones.Texts.begin());
    if (known == zones.Texts.end())
    {
      zones.Texts.emplace_back(zone);
    }
    if (stamps[i].HasDate != stamps[0].HasDate || (!stamps[0].HasDate && zones.Texts.size() > 1))
    {
      throw TextError(i, "The stamps ", ListOf({ CleanText(texts[0]), CleanText(texts[i]) }),
        " cannot be compared. Give all a date.");
    }
  }
  axis.Times = ChooseReading(PossibleReadings(stamps, texts, format), texts);
  if (zones.Texts.size() > 1 || axis.Base.Is == TimeBase::Dates)
  {
    ApplyZones(zones, axis, report);
  }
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
  const double step = UsualStep(distinct);
  const bool serials = step < 2 || step == 7 || step == 14;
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
      throw TextError(axis.Times.size(), "The time \"", CleanText(text),
        "\" is not written like the others in column \"", column.Header,
        "\". Write all as dates, or all as numbers in one unit.");
    }
    axis.Times.push_back(number.Value);
  }
  if (format == TimeFormat::SpreadsheetSerial ||
    (format == TimeFormat::Automatic && AreSerials(axis.Times, column, report)))
  {
    std::transform(axis.Times.begin(), axis.Times.end(), axis.Times.begin(), SerialToSeconds);
    axis.Base = { TimeBase::Dates, "", "" };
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
        return ReadDates(stamps, texts, format, report);
      }
      if (2 * stamps.size() > texts.size() || (!stamps.empty() && parse == ParseStamp))
      {
        throw TextError(stamps.size(), "The time \"", CleanText(texts[stamps.size()]),
          "\" in column \"", column.Header, "\" is no date like \"", CleanText(texts[0]),
          "\". Correct it, or check TimeFormat.");
      }
    }
  }
  return ReadNumbers(texts, column, mark, format, report);
}

/// From their column, or else from the header.
void ReadZones(const TableHead& head, const TableBody& body, const TimeColumns& columns,
  TimeAxis& axis, ReadReport& report)
{
  if (columns.Zone < 0)
  {
    axis.Base.Reference = ZoneOfHeader(head.Columns[columns.Parts.back()].Header);
    return;
  }
  try
  {
    ApplyZones(FillZones(body.Texts.at(columns.Zone), axis.Times), axis, report);
  }
  catch (const TextError& error)
  {
    throw Error("Line ", body.Lines[error.Code], ": ", error.what());
  }
}

} // namespace

TimeAxis ReadTimes(const TableHead& head, const TableBody& body, const TimeColumns& columns,
  TimeFormat format, ReadReport& report)
{
  const std::vector<int>& parts = columns.Parts;
  const TextColumn* stamps = &body.Texts.at(parts[0]);
  TextColumn joined;
  for (std::size_t i = 1; i < parts.size(); ++i)
  {
    const char separator = head.Columns[parts[i]].Kind == CellKind::Clock ? ' ' : " -- ::"[i];
    joined = Join(*stamps, separator, body.Texts.at(parts[i]));
    stamps = &joined;
  }
  if (stamps->Texts.empty())
  {
    throw Error(
      "No row has a time in column \"", head.Columns[parts[0]].Header, "\". Set TimeColumn.");
  }
  TimeAxis axis;
  try
  {
    axis = ReadDistinctTimes(stamps->Texts, head.Columns[parts[0]], body.Mark, format, report);
  }
  catch (const TextError& error)
  {
    const auto& codes = stamps->Codes;
    const auto row = std::find(codes.begin(), codes.end(), error.Code) - codes.begin();
    throw Error("Line ", body.Lines[row], ": ", error.what());
  }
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
  if (axis.Base.Is == TimeBase::Dates && axis.Base.Reference.empty())
  {
    ReadZones(head, body, columns, axis, report);
  }
  return axis;
}

} // namespace multiscale
