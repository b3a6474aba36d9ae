// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Agreement.h"

#include "Filters/Tables/Names.h"

#include <algorithm>
#include <set>

namespace multiscale
{
namespace
{

void ConvertZones(std::vector<SeriesFile>& files, ReadReport& report)
{
  std::set<std::string> zones;
  for (const SeriesFile& file : files)
  {
    if (file.Base.HasDates())
    {
      zones.insert(file.Base.Is == TimeBase::UtcDates ? "utc" : Fold(file.Base.Reference));
    }
  }
  zones.erase("");
  const bool anyInUtc = std::any_of(files.begin(), files.end(),
    [](const SeriesFile& file) { return file.Base.Is == TimeBase::UtcDates; });
  for (SeriesFile& file : files)
  {
    if (file.Base.Is == TimeBase::Dates && !file.Base.Reference.empty() &&
      (zones.size() > 1 || anyInUtc))
    {
      const double offset = KnownZoneOffset(file.Base.Reference);
      for (SeriesBlock& block : file.Blocks)
      {
        Eigen::Map<Eigen::ArrayXd>(block.Times.data(), block.Times.size()) -= offset;
      }
      report.Add(ReadReport::Note, "Converted to UTC from", file.Base.Reference);
      file.Base = { TimeBase::UtcDates, "", "" };
    }
  }
}

/// A header without the unit, serial number or series number that differs from file to file.
std::vector<std::string> Gist(const std::string& header)
{
  std::vector<std::string> words = WithoutSeriesNumber(Words(WithoutUnit(header)));
  const auto hasDigit = [](const std::string& word)
  { return std::any_of(word.begin(), word.end(), IsDigit); };
  if (!std::all_of(words.begin(), words.end(), hasDigit))
  {
    words.erase(std::remove_if(words.begin(), words.end(), hasDigit), words.end());
  }
  return words;
}

} // namespace

TimeBase AgreeOnTimes(std::vector<SeriesFile>& files, ReadReport& report)
{
  ConvertZones(files, report);
  TimeBase base = files[0].Base;
  const auto agree = [](std::string& known, const std::string& other)
  {
    known = known.empty() ? other : known;
    return other.empty() || Fold(other) == Fold(known);
  };
  for (const SeriesFile& file : files)
  {
    if (file.Base.Is != base.Is || !agree(base.Unit, file.Base.Unit) ||
      !agree(base.Reference, file.Base.Reference))
    {
      throw Error("The times of ", files[0].Place, " and ", file.Place,
        " cannot be compared. Give both as dates, with a zone or without, or as numbers in one "
        "unit and from one origin.");
    }
  }
  return base;
}

void AgreeOnQuantity(const std::vector<SeriesFile>& files, ReadReport& report)
{
  std::map<std::vector<std::string>, const SeriesFile*> kinds;
  std::vector<std::string> names;
  for (const SeriesFile& file : files)
  {
    if (!file.ValueName.empty() && kinds.emplace(Gist(file.ValueName), &file).second)
    {
      names.push_back(file.ValueName);
    }
  }
  if (kinds.size() < 2)
  {
    return;
  }
  for (const SeriesFile& file : files)
  {
    for (const std::string& name : file.OtherNames)
    {
      if (const auto other = kinds.find(Gist(name));
          other != kinds.end() && other->first != Gist(file.ValueName))
      {
        throw Error("The values would be \"", other->second->ValueName, "\" in ",
          other->second->Place, ", but \"", file.ValueName, "\" and not \"", name, "\" in ",
          file.Place, ". Set ValueColumn to the name that the right columns share.");
      }
    }
  }
  report.Add(
    ReadReport::Warning, "Values of different names are taken as one quantity", ListOf(names));
}

} // namespace multiscale
