// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Injections.h"

#include "Filters/Tables/InFile.h"
#include "Filters/Tables/Sites/SitesFile.h"
#include "Filters/Tables/Text/Numbers.h"
#include "Filters/Tables/Text/Sheets.h"
#include "Filters/Tables/Text/Stamps.h"
#include "Filters/Tables/Text/TimeColumns.h"
#include "Filters/Tables/Text/Times.h"
#include "Filters/Tables/TimeUnits.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

void ToRecordTime(TimeAxis& axis, const std::string& timeOrigin, const std::string& timeUnit)
{
  const bool sameUnit = axis.Base.Unit.empty() || timeUnit.empty() || axis.Base.Unit == timeUnit;
  if (axis.Base.Is == TimeBase::Numbers && sameUnit)
  {
    return;
  }
  const auto origin = ParseStamp(timeOrigin);
  const double start = !axis.Base.HasDates() ? 0
    : origin                                 ? ToSeconds(*origin, TimeFormat::YearFirst)
                                             : Missing;
  const double length = axis.Base.HasDates() ? 1 : SecondsPer(axis.Base.Unit);
  if (std::isnan(start + length + SecondsPer(timeUnit)))
  {
    throw Error("The log's times cannot be placed in the record. Give them as plain numbers in the "
                "record's unit.");
  }
  const bool zoned =
    axis.Base.HasDates() && origin && origin->HasOffset && !axis.Base.Reference.empty();
  const double offset = zoned ? KnownZoneOffset(axis.Base.Reference) : 0;
  for (double& time : axis.Times)
  {
    time = (time * length - offset - start) / SecondsPer(timeUnit);
  }
}

/// Its role is taken away, since "duration_hours" would pass for the time.
int TakeDurationColumn(TableHead& head)
{
  for (int i = 0; i < head.Width(); ++i)
  {
    if (HasWord(head.Columns[i].Header, "duration"))
    {
      head.Columns[i].Role = Role::Unknown;
      head.Columns[i].Kind = CellKind::Text;
      return i;
    }
  }
  return -1;
}

/// A number, whose unit is the cell's, the header's or else `timeUnit`; or hours and minutes.
double ReadDuration(
  const std::string& cell, const std::string& header, char mark, const std::string& timeUnit)
{
  Number number = ParseNumber(cell, mark);
  number = number.Is == Number::Damaged ? ParseAnyNumber(cell) : number;
  if (number.Is == Number::Blank)
  {
    return 0;
  }
  std::string stated = number.Unit.empty() ? header : number.Unit;
  if (const auto clock = ParseStamp(cell); clock && !clock->HasDate)
  {
    number.Value = clock->Seconds;
    stated = "seconds";
  }
  else if (number.Is != Number::Plain || number.Grouped || !std::isfinite(number.Value))
  {
    throw Error("The duration \"", CleanText(cell), "\" is not clear. Write it like 1500 or 0.5.");
  }
  if (number.Value < 0)
  {
    throw Error("The duration is negative. Give zero for a release that came all at once.");
  }
  const std::string unit = FindTimeUnit(stated);
  const bool statesNone = unit.empty() && number.Unit.empty() && WithoutUnit(header) == header;
  const double factor =
    statesNone || (unit == timeUnit && !unit.empty()) ? 1 : SecondsPer(unit) / SecondsPer(timeUnit);
  if (std::isnan(factor))
  {
    throw Error("The unit of \"", CleanText(stated),
      "\" cannot be converted to the record's. Give durations as plain numbers in its unit.");
  }
  return number.Value * factor;
}

/// x, y and z in the record's coordinates. Any may be -1.
std::vector<int> FindPositionColumns(const TableHead& head, bool geographic)
{
  std::vector planar{ head.Find(Role::X), head.Find(Role::Y), head.Find(Role::Z) };
  std::vector degrees{ head.Find(Role::Longitude), head.Find(Role::Latitude), planar[2] };
  if (std::max(degrees[0], degrees[1]) < 0 || (!geographic && std::max(planar[0], planar[1]) >= 0))
  {
    return planar;
  }
  if (!geographic)
  {
    throw Error("The log has longitude and latitude, and the sites have x and y. Give both alike.");
  }
  for (const int column : { degrees[0], degrees[1] })
  {
    if (column >= 0)
    {
      RequireSignedDegrees(head.Columns[column]);
    }
  }
  return degrees;
}

void RequireSound(const Injection& injection, bool geographic)
{
  if (injection.Site.empty())
  {
    throw Error("The injection has no site. Name it.");
  }
  const std::string subject = "The injection at \"" + injection.Site + "\" has ";
  if (!(injection.Mass >= 0 && std::isfinite(injection.Mass)))
  {
    throw Error(
      subject, injection.Mass < 0 ? "a negative mass. Correct it." : "no mass. Fill it in.");
  }
  const bool whole = std::isfinite(injection.X + injection.Y) && !std::isinf(injection.Z);
  if (!whole && !(std::isnan(injection.X) && std::isnan(injection.Y) && std::isnan(injection.Z)))
  {
    throw Error(subject, "only part of a position. Give both ",
      geographic ? "longitude and latitude" : "x and y", ", or no coordinate at all.");
  }
  if (geographic)
  {
    RequireOnEarth(injection.Site, injection.X, injection.Y);
  }
}

std::vector<Injection> Read(const TextSource& source, const std::string& timeOrigin,
  const std::string& timeUnit, bool geographic)
{
  TableHead head = ReadHead(source, {});
  const int duration = TakeDurationColumn(head);
  const int site = head.Find(Role::Site);
  const int mass = head.Find(Role::Value);
  const TimeColumns timeColumns = FindTimeColumns(head, {}, NameIndex());
  const std::vector<int> times = timeColumns.All();
  ColumnChoice choice{ times[0], times, FindPositionColumns(head, geographic), "", true };
  choice.Numbers.push_back(mass);
  choice.Texts.push_back(site);
  const auto isTime = [&](int column) { return std::count(times.begin(), times.end(), column); };
  if (site < 0 || mass < 0 || isTime(site) ||
    std::any_of(choice.Numbers.begin(), choice.Numbers.end(), isTime))
  {
    throw Error("An injection log needs columns headed site, time and mass. It has ",
      ListOf(head.Headers()), ".");
  }
  choice.Texts.resize(choice.Texts.size() + (duration >= 0 ? 1 : 0), duration);
  ReadReport report;
  const TableBody body = ReadBody(head, choice, {}, report);
  if (const auto findings = report.Lines(); !findings.empty())
  {
    throw Error(findings[0], ". Give each injection a time, and plain numbers.");
  }
  const bool plain = timeOrigin.empty() && head.Columns[times[0]].Kind == CellKind::Number;
  TimeAxis axis =
    ReadTimes(head, body, timeColumns, plain ? TimeFormat::Number : TimeFormat::Automatic, report);
  if (report.Has("Converted to UTC from") && !timeOrigin.empty() && timeOrigin.back() != 'Z')
  {
    throw Error("The log has several time zones, and the record is not in UTC. Write the log's "
                "times on the record's clock.");
  }
  ToRecordTime(axis, timeOrigin, timeUnit);

  std::vector<Injection> injections;
  for (Index row = 0; row < body.Numbers.rows(); ++row)
  {
    const auto numbers = body.Numbers.row(row);
    const int line = body.Lines[row];
    try
    {
      const double length = duration < 0
        ? 0
        : ReadDuration(body.Texts.at(duration)[row], head.Columns[duration].Header, body.Mark,
            timeUnit.empty() ? axis.Base.Unit : timeUnit);
      injections.push_back({ SiteName(body.Texts.at(site)[row]), axis.Times[row], numbers[3],
        length, numbers[0], numbers[1], numbers[2], line });
      RequireSound(injections.back(), geographic);
    }
    catch (const Error& error)
    {
      throw Error("Line ", line, ": ", error.what());
    }
  }
  return injections;
}

} // namespace

std::vector<Injection> ReadInjections(const std::filesystem::path& path,
  const std::string& timeOrigin, const std::string& timeUnit, bool geographic)
{
  const auto sheets = OpenText(path, "");
  const auto named = std::find_if(sheets.begin(), sheets.end(), IsLogSheet);
  const TextSource& source = named == sheets.end() ? sheets[0] : *named;
  return InFile(source.Place(), [&] { return Read(source, timeOrigin, timeUnit, geographic); });
}

} // namespace multiscale
