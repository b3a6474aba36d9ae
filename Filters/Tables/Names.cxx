// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Names.h"

#include "Solver/Core/Error.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>

namespace multiscale
{
namespace
{

bool IsPlain(std::string_view text)
{
  return std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

std::string Normalise(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&))
{
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString wide = form(status)->normalize(icu::UnicodeString::fromUTF8(text), status);
  for (int i = 0; i < wide.length(); ++i)
  {
    if (u_isUWhiteSpace(wide[i]) || u_charType(wide[i]) == U_CONTROL_CHAR)
    {
      wide.setCharAt(i, u' ');
    }
  }
  std::string result;
  return wide.trim().toUTF8String(result);
}

std::string LooseKey(std::string_view name)
{
  std::string key = Fold(name);
  std::replace_if(
    key.begin(), key.end(), [](char c) { return c == '-' || c == '_'; }, ' ');
  if (IsWhole(key))
  {
    key.erase(0, std::min(key.find_first_not_of('0'), key.size() - 1));
  }
  return key;
}

} // namespace

std::string CleanText(std::string_view cell)
{
  std::string text =
    IsPlain(cell) ? std::string(cell) : Normalise(cell, icu::Normalizer2::getNFCInstance);
  text.erase(
    std::unique(text.begin(), text.end(), [](char a, char b) { return a == '"' && b == a; }),
    text.end());
  return text;
}

std::string SiteName(std::string_view cell)
{
  std::string name = CleanText(cell);
  if (name.find("\uFFFD") != std::string::npos)
  {
    throw Error("The name \"", name,
      "\" is not in the expected encoding. Save the file as UTF-8, "
      "or set Encoding, for example to windows-1252.");
  }
  return name;
}

std::string Fold(std::string_view text)
{
  if (!IsPlain(text))
  {
    return Normalise(text, icu::Normalizer2::getNFKCCasefoldInstance);
  }
  std::string folded(Trim(text));
  std::transform(folded.begin(), folded.end(), folded.begin(),
    [](char c) { return IsLetter(c) ? static_cast<char>(c | ' ') : c; });
  return folded;
}

std::vector<std::string> Words(std::string_view header)
{
  const auto isLower = [&](std::size_t i)
  { return i < header.size() && header[i] >= 'a' && header[i] <= 'z'; };
  std::vector<std::string> words;
  for (std::size_t begin = 0, end = 1; begin < header.size(); begin = end++)
  {
    if (IsInWord(header[begin]))
    {
      while (end < header.size() && IsInWord(header[end]) &&
        !(IsLetter(header[end]) && !isLower(end) && (isLower(end - 1) || isLower(end + 1))))
      {
        ++end;
      }
      words.push_back(Fold(header.substr(begin, end - begin)));
    }
  }
  return words;
}

bool HasWord(std::string_view header, std::string_view word)
{
  const auto words = Words(header);
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::vector<std::string> WithoutSeriesNumber(std::vector<std::string> words)
{
  if (words.size() > 1 && IsWhole(words[0]) && IsWhole(words[1]))
  {
    words.erase(words.begin());
  }
  return words;
}

Role RoleOf(std::string_view header)
{
  static const auto roles = []
  {
    const std::pair<Role, const char*> vocabulary[] = {
      { Role::Longitude, "longitude lon long lng" }, { Role::Latitude, "latitude lat" },
      { Role::X, "x xcoord easting east" }, { Role::Y, "y ycoord northing north" },
      { Role::Z, "z zcoord" }, { Role::Date, "date datetime timestamp sampledate datum fecha" },
      { Role::Time, "time step elapsed zeit temps year years day days hour hours minutes seconds" },
      { Role::Unit, "unit units" },
      { Role::Value, "value result concentration conc mass amount wert" },
      { Role::Quantity, "parameter constituent variable analyte characteristic quantity tracer" },
      { Role::Site,
        "site station well wellname location gauge borehole piezometer sensor name id" },
      { Role::Counter, "record index row no unnamed" }
    };
    std::unordered_map<std::string, Role> result;
    for (const auto& [role, list] : vocabulary)
    {
      for (const std::string& word : Words(list))
      {
        result[word] = role;
      }
    }
    return result;
  }();

  // Of several known words the earlier role wins, so that "Site X" is no column of sites.
  // A capital T is a temperature.
  Role role = header == "#"      ? Role::Counter
    : WithoutUnit(header) == "t" ? Role::Time
                                 : Role::Unknown;
  for (const std::string& word : Words(WithoutUnit(header)))
  {
    const auto found = roles.find(word);
    if (found != roles.end() && (role == Role::Unknown || found->second < role))
    {
      role = found->second;
    }
  }
  return role;
}

bool SpeaksOfSites(std::string_view header)
{
  const auto words = Words(header);
  return std::any_of(words.begin(), words.end(),
    [&](const std::string& word) {
      return RoleOf(word) == Role::Site && (words.size() == 1 || (word != "name" && word != "id"));
    });
}

std::string_view WithoutUnit(std::string_view header)
{
  const bool hasUnit = !header.empty() && (header.back() == ')' || header.back() == ']');
  return hasUnit ? Trim(header.substr(0, header.find_last_of("(["))) : header;
}

NameIndex::NameIndex(const std::vector<std::string>& names)
{
  for (int i = 0; i < static_cast<int>(names.size()); ++i)
  {
    if (!names[i].empty() && this->Exact.emplace(names[i], i).second)
    {
      const auto [entry, isNew] = this->Loose.emplace(LooseKey(names[i]), i);
      entry->second = isNew ? i : -1;
    }
  }
}

int NameIndex::Find(std::string_view name) const
{
  if (const auto exact = this->Exact.find(CleanText(name)); exact != this->Exact.end())
  {
    return exact->second;
  }
  const auto loose = this->Loose.find(LooseKey(name));
  return loose == this->Loose.end() ? -1 : loose->second;
}

int NameIndex::FindHeader(std::string_view header) const
{
  const int found = this->Find(header);
  return found >= 0 ? found : this->Find(WithoutUnit(header));
}

} // namespace multiscale
