// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/ReadReport.h"

#include <algorithm>

namespace multiscale
{

void ReadReport::Add(
  Weight weight, const std::string& topic, const std::string& details, std::size_t count)
{
  constexpr int mostPerTopic = 10;
  const bool full = std::count_if(this->Entries.begin(), this->Entries.end(),
                      [&](const Entry& entry) { return entry.Topic == topic; }) >= mostPerTopic;
  const std::string said = full ? "and others" : details;
  const auto known = std::find_if(this->Entries.begin(), this->Entries.end(),
    [&](const Entry& entry)
    {
      return entry.Topic == topic &&
        (count > 0 || entry.Details == details || entry.Details == said);
    });
  if (known == this->Entries.end())
  {
    this->Entries.push_back({ weight, topic, said, count });
  }
  else
  {
    known->Count += count;
  }
}

void ReadReport::Add(const ReadReport& other)
{
  for (const Entry& entry : other.Entries)
  {
    this->Add(entry.Level, entry.Topic, entry.Details, entry.Count);
  }
}

bool ReadReport::Has(std::string_view topic) const
{
  return std::any_of(this->Entries.begin(), this->Entries.end(),
    [&](const Entry& entry) { return entry.Topic == topic; });
}

std::vector<std::string> ReadReport::Lines(Weight least) const
{
  std::vector<std::string> lines;
  for (const auto& [level, topic, details, count] : this->Entries)
  {
    if (level >= least)
    {
      lines.push_back(
        count > 0 ? Text(topic, ": ", count, " (", details, ")") : Text(topic, ": ", details));
    }
  }
  return lines;
}

std::string ListOf(const std::vector<std::string>& names)
{
  constexpr std::size_t shown = 25;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), shown); ++i)
  {
    list += Text(i > 0 ? ", \"" : "\"", names[i], '"');
  }
  return names.size() > shown ? Text(list, " and ", names.size() - shown, " more") : list;
}

} // namespace multiscale
