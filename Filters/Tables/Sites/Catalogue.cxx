// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Sites/Catalogue.h"

#include "Filters/Tables/ReadReport.h"

#include <algorithm>

namespace multiscale
{

Catalogue::Catalogue(std::vector<std::string> sites, const std::vector<std::string>& forcing)
  : Names(std::move(sites))
  , SiteCount(static_cast<int>(this->Names.size()))
  , Index(this->Names)
{
  for (const std::string& name : forcing)
  {
    if (this->Index.Find(name) < 0)
    {
      this->Names.push_back(CleanText(name));
      this->Index = NameIndex(this->Names);
    }
  }
}

int Catalogue::FindInFileName(const std::string& stem) const
{
  // Of "W1" and "W1-deep" the longer is meant. Of "2" and the "01" of a date, the one as written.
  std::vector<std::string> written;
  std::vector<std::string> loose;
  const char* covered = stem.data();
  for (const std::string_view part : PartsOfFileName(stem))
  {
    if (const int series = this->Index.Find(part); series >= 0 && part.end() > covered)
    {
      covered = part.end();
      (this->Names[series].size() == part.size() ? written : loose).push_back(this->Names[series]);
    }
  }
  auto& found = written.empty() ? loose : written;
  found.erase(std::unique(found.begin(), found.end()), found.end());
  if (found.size() > 1)
  {
    throw Error("The file's name could mean the sites ", ListOf(found), ". Rename it after one.");
  }
  return found.empty() ? -1 : this->Index.Find(found[0]);
}

std::vector<std::string_view> PartsOfFileName(std::string_view stem)
{
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin < stem.size(); ++begin)
  {
    const bool starts = begin == 0 ||
      (IsInWord(stem[begin]) &&
        (!IsInWord(stem[begin - 1]) || (IsLetter(stem[begin - 1]) && IsDigit(stem[begin]))));
    for (std::size_t end = stem.size(); starts && end > begin; --end)
    {
      if (end == stem.size() || (!IsInWord(stem[end]) && IsInWord(stem[end - 1])))
      {
        parts.push_back(stem.substr(begin, end - begin));
      }
    }
  }
  return parts;
}

} // namespace multiscale
