// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Numbers.h"

#include "Filters/Tables/Names.h"
#include "Solver/Parallel/Parallel.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <map>

namespace multiscale
{
namespace
{

constexpr auto None = std::string::npos;

/// Returns how many characters make a number.
std::size_t ReadPrefix(std::string_view text, char mark, double& value)
{
  const auto [end, error] = fast_float::from_chars_advanced(text.data(), text.data() + text.size(),
    value, fast_float::parse_options(fast_float::chars_format::general, mark));
  return error == std::errc() ? end - text.data() : 0;
}

/// Takes the separators out of "1,234,567" or "1 234". Returns whether one was a point or comma.
bool RemoveGrouping(std::string& text, char mark)
{
  const std::size_t first = text[0] == '-' ? 1 : 0;
  std::size_t at = text.find_first_not_of("0123456789", first);
  if (at == None || at == first || at > first + 3 || text[first] == '0')
  {
    return false;
  }
  const char separator = text[at];
  const std::size_t length = text.size();
  while (separator != mark && std::string_view(".,' ").find(separator) != None &&
    text[at] == separator &&
    std::min(text.find_first_not_of("0123456789", at + 1), text.size()) == at + 4)
  {
    text.erase(at, 1);
    at += 3;
  }
  return text.size() < length && (separator == '.' || separator == ',');
}

/// Fortran writes 1.5D+03 for double precision, and 1.500-103 where the E leaves no room.
void RestoreExponent(std::string& text)
{
  const std::size_t last = text.find_last_not_of("0123456789");
  if (last == None || last == 0 || last + 1 == text.size())
  {
    return;
  }
  const bool hasSign = text[last] == '+' || text[last] == '-';
  const std::size_t point = text.find('.');
  const std::size_t letter = hasSign ? last - 1 : last;
  if (text[letter] == 'd' && (hasSign || point < last))
  {
    text[letter] = 'e';
  }
  else if (hasSign && IsDigit(text[letter]) && point <= 2 && last > point + 3 &&
    text.size() == last + 4 && text[last + 1] != '0')
  {
    text.insert(last, "e");
  }
}

/// "12 mg/l", "12mg/l" and "12 [m3/s]" have a unit; "12b" and "3 to 5" do not.
bool IsUnit(std::string_view suffix)
{
  const std::string_view unit = Trim(suffix);
  if (unit.find_first_of("[(") == 0)
  {
    return unit.size() > 2 && !IsDigit(unit[1]);
  }
  const bool startsWell = IsLetter(unit[0])
    ? suffix[0] == ' ' || unit.find('/') != None
    : unit[0] == '%' || unit[0] == '*' || (unit[0] & 0x80) != 0;
  return startsWell && unit.find_first_of(" ,;|") == None &&
    std::count_if(unit.begin(), unit.end(), IsDigit) <= 1;
}

Number ParseText(std::string text, char mark)
{
  Number number;
  if (std::none_of(text.begin(), text.end(), IsDigit) || text.find('#') != None)
  {
    constexpr std::array blanks{ "", "-", "--", ".", "na", "n/a", "#n/a", "nan", "null", "none" };
    number.Is = std::count(blanks.begin(), blanks.end(), text) ? Number::Blank : Number::Word;
    return number;
  }
  for (const auto& [typeset, plain] :
    { std::pair{ "\u2212", "-" }, { "\u2264", "<" }, { "\u2265", ">" } })
  {
    if (const std::size_t at = text.find(typeset); at != None)
    {
      text.replace(at, std::string_view(typeset).size(), plain);
    }
  }
  number.Is = Number::Plain;
  if (const std::size_t at = text.find_first_of("<>"); at < text.find_first_of("0123456789"))
  {
    number.Is = text[at] == '<' ? Number::NonDetect : Number::OverRange;
    text.erase(0, text.find_first_not_of("= ", at + 1));
  }
  text.erase(0, text[0] == '+' ? 1 : 0);
  if (text.size() > 1 && text.back() == '-' && IsDigit(text[0]))
  {
    std::rotate(text.begin(), text.end() - 1, text.end()); // As business programs export it.
  }
  RestoreExponent(text);
  number.Grouped = RemoveGrouping(text, mark);
  const std::size_t length = ReadPrefix(text, mark, number.Value);
  const std::string_view suffix = std::string_view(text).substr(length);
  number.Unit = Trim(suffix);
  // "01. Mai" is what a spreadsheet makes of 1.5 when it expects a comma.
  if (length == 0 || !(number.Unit.empty() || (IsDigit(text[length - 1]) && IsUnit(suffix))))
  {
    number = {};
    number.Is = Number::Damaged;
  }
  number.Value *= number.Is == Number::NonDetect ? 0.5 : 1;
  return number;
}

/// From here on, numbers are what programs fill empty places with.
constexpr double FillValue = 1e30;

bool IsSentinel(double value)
{
  constexpr std::array sizes{ 999.0, 999.25, 999.9, 999.99, 999.999, 6999.0, 7999.0, 9999.0, 9999.9,
    9999.99, 32767.0, 32768.0, 99999.0, 999999.0, 9999999.0 };
  const double size = std::abs(value);
  return size >= sizes[0] ? size >= FillValue || std::count(sizes.begin(), sizes.end(), size) > 0
                          : value == -99 || value == -99.9 || value == -99.99;
}

Index RemoveFromColumn(Eigen::ArrayXd& values)
{
  Index removed = (values.abs() >= FillValue).count();
  values = (values.abs() >= FillValue).select(Missing, values);
  std::map<double, Index> counts;
  for (const double value : values)
  {
    if (IsSentinel(value))
    {
      ++counts[value];
    }
  }
  for (const auto& [code, count] : counts)
  {
    const Eigen::ArrayXd ratio = values / code;
    const Index near = ((ratio - 1).abs() < 0.1).count() - count;
    const bool withinReach = (ratio > 0.5 && !values.unaryExpr(&IsSentinel)).any();
    if (count > near + (withinReach ? 1 : 0))
    {
      values = (values == code).select(Missing, values);
      removed += count;
    }
  }
  return removed;
}

} // namespace

Number ParseNumber(std::string_view cell, char mark)
{
  Number number;
  if (cell.empty())
  {
    return number;
  }
  if (ReadPrefix(cell, mark, number.Value) == cell.size())
  {
    number.Is = std::isnan(number.Value) ? Number::Blank : Number::Plain;
    return number;
  }
  return ParseText(Fold(cell), mark);
}

Number ParseAnyNumber(std::string_view cell)
{
  Number number = ParseNumber(cell, '.');
  return number.Is == Number::Damaged ? ParseNumber(cell, ',') : number;
}

Index RemoveSentinels(RowMatrix& values)
{
  constexpr Index perTask = 1 << 16;
  std::vector<std::atomic<bool>> suspect(values.cols());
  ParallelFor((values.size() + perTask - 1) / perTask,
    [&](Index task)
    {
      for (Index i = task * perTask; i < std::min(values.size(), (task + 1) * perTask); ++i)
      {
        if (IsSentinel(values(i)))
        {
          suspect[i % values.cols()] = true;
        }
      }
    });
  std::atomic<Index> removed{ 0 };
  ParallelFor(values.cols(),
    [&](Index column)
    {
      if (suspect[column])
      {
        Eigen::ArrayXd own = values.col(column);
        removed += RemoveFromColumn(own);
        values.col(column) = own;
      }
    });
  return removed;
}

} // namespace multiscale
