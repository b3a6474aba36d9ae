// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace multiscale
{

inline bool IsDigit(char c)
{
  return c >= '0' && c <= '9';
}

inline bool IsWhole(std::string_view text)
{
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

inline bool IsLetter(char c)
{
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

inline bool IsInWord(char c)
{
  return IsLetter(c) || IsDigit(c) || (c & 0x80) != 0;
}

/// Without the spaces and control characters at its ends.
inline std::string_view Trim(std::string_view text)
{
  while (!text.empty() && static_cast<unsigned char>(text.front()) <= ' ')
  {
    text.remove_prefix(1);
  }
  while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ')
  {
    text.remove_suffix(1);
  }
  return text;
}

/// A cell as valid UTF-8 on one line, with composed accents and plain spaces.
std::string CleanText(std::string_view cell);

/// CleanText for a site's name. Throws Error if the file's bytes did not fit its encoding.
std::string SiteName(std::string_view cell);

/// In lower case, and with the plain forms of characters such as full-width digits.
std::string Fold(std::string_view text);

/// The folded words of a header: "SampleDate (UTC)" has sample, date and utc.
std::vector<std::string> Words(std::string_view header);

/// Whether a header has that word, which is in lower case.
bool HasWord(std::string_view header, std::string_view word);

/// Of a header like "02_00060", which numbers a site's series and then gives its code, the code.
std::vector<std::string> WithoutSeriesNumber(std::vector<std::string> words);

/// What a column holds, as far as its header tells.
enum class Role
{
  Unknown,
  Longitude,
  Latitude,
  X,
  Y,
  Z,
  Date,
  Time,
  Unit,
  Value,
  Quantity,
  Site,
  Counter
};

Role RoleOf(std::string_view header);

/// Whether a header of Role::Site is about sites, and not the name or id of something else.
bool SpeaksOfSites(std::string_view header);

/// "W1" for "W1 (mg/L)" or "W1 [m]".
std::string_view WithoutUnit(std::string_view header);

/// Finds a name as it is written or, if that is unique, in another letter case, with other word
/// separators or without its leading zeros.
class NameIndex
{
public:
  explicit NameIndex(const std::vector<std::string>& names = {});

  /// The name's place in the list, or -1.
  int Find(std::string_view name) const;

  /// Also finds a name that has a unit after it.
  int FindHeader(std::string_view header) const;

private:
  std::unordered_map<std::string, int> Exact;
  std::unordered_map<std::string, int> Loose;
};

} // namespace multiscale
