// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Injections.h"

#include "Filters/Tables/InFile.h"
#include "Filters/Tables/Stamps.h"
#include "Filters/Tables/TimeColumns.h"
#include "Filters/Tables/TimeUnits.h"
#include "Filters/Tables/Times.h"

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
  for (double& time : axis.Times)
  {
    time = (time * length - start) / SecondsPer(timeUnit);
  }
}

std::vector<Injection> Read(
  const std::filesystem::path& path, const std::string& timeOrigin, const std::string& timeUnit)
{
  const TableHead head = ReadHead(path, {});
  const int site = head.Find(Role::Site);
  const int mass = head.Find(Role::Value);
  const std::vector<int> times = FindTimeColumns(head, {}, NameIndex());
  if (site < 0 || mass < 0 || site == times[0] || mass == times[0] || site == times.back() ||
    mass == times.back())
  {
    throw Error("An injection log needs columns headed site, time and mass. It has ",
      ListOf(head.Headers()), ".");
  }
  ColumnChoice choice{ times[0], times, { mass }, "" };
  choice.Texts.push_back(site);
  ReadReport report;
  const TableBody body = ReadBody(head, choice, {}, report);
  if (const auto warnings = report.Lines(ReadReport::Warning); !warnings.empty())
  {
    throw Error(warnings[0], ". Give each injection a time.");
  }
  const bool plain = timeOrigin.empty() && head.Columns[times[0]].Kind == CellKind::Number;
  TimeAxis axis =
    ReadTimes(head, body, times, plain ? TimeFormat::Number : TimeFormat::Automatic, report);
  ToRecordTime(axis, timeOrigin, timeUnit);

  std::vector<Injection> injections;
  for (Index row = 0; row < body.Numbers.rows(); ++row)
  {
    injections.push_back(
      { SiteName(body.Texts.at(site)[row]), axis.Times[row], body.Numbers(row, 0) });
    if (!std::isfinite(injections.back().Mass))
    {
      throw Error("An injection at \"", injections.back().Site, "\" has no mass. Fill it in.");
    }
  }
  return injections;
}

} // namespace

std::vector<Injection> ReadInjections(
  const std::filesystem::path& path, const std::string& timeOrigin, const std::string& timeUnit)
{
  return InFile(path, [&] { return Read(path, timeOrigin, timeUnit); });
}

} // namespace multiscale
