// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Lines.h"

#include "Filters/Tables/Names.h"
#include "Solver/Core/Error.h"

#include <algorithm>

namespace multiscale
{
namespace
{

constexpr auto None = std::string_view::npos;

/// Where a word ends: at a space, or at the minus of a second number with decimals.
std::size_t EndOfWord(std::string_view text)
{
  const std::string_view word = text.substr(0, text.find(' '));
  const std::size_t point = word.find('.');
  const std::size_t next = point == None ? None : word.find('.', point + 1);
  const std::size_t minus = next == None ? None : word.find_last_not_of("0123456789", next - 1);
  const bool joined = minus != None && word[minus] == '-' && IsDigit(word[minus - 1]) &&
    word.find_first_not_of("-0123456789") == point;
  return joined ? minus : word.size();
}

/// Whether a line ends inside a quoted cell. A quote within a cell, as in 2" well, opens none.
bool EndsInQuotes(std::string_view line, bool inside)
{
  for (std::size_t at = line.find('"'); at != None; at = line.find('"', at + 1))
  {
    const std::size_t before = at == 0 ? None : line.find_last_not_of(' ', at - 1);
    inside = !inside && (before == None || std::string_view(",;\t|\"").find(line[before]) != None);
  }
  return inside;
}

} // namespace

LineReader::LineReader(const TextSource& source)
  : Source(source)
  , LineNumber(source.FirstLine)
{
  const std::size_t whole =
    source.Text ? source.Text->size() : std::filesystem::file_size(source.Path);
  this->Size = whole - std::min(whole, source.Offset);
  if (!source.Text)
  {
    this->File.open(source.Path, std::ios::binary);
    this->File.seekg(source.Offset);
  }
}

void LineReader::Fill(std::size_t kept, std::size_t bytes)
{
  if (this->Source.Text)
  {
    this->Buffer.resize(kept);
    this->Buffer.append(*this->Source.Text, this->Source.Offset + this->Given + kept, bytes);
  }
  else
  {
    this->Buffer.resize(kept + bytes);
    this->Buffer.resize(kept + this->File.read(this->Buffer.data() + kept, bytes).gcount());
    if (!this->File && !this->File.eof())
    {
      throw Error(
        "Reading failed near line ", this->LineNumber, ". Check the disk or the network.");
    }
  }
  this->AtEnd = this->Buffer.size() < kept + bytes;
  this->Buffer.append(this->AtEnd ? "\n\n" : "");
}

std::vector<Line> LineReader::Next(std::size_t bytes)
{
  constexpr std::size_t longestLine = 64 << 20;
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  const std::size_t indent = this->Source.Indent;
  std::vector<Line> lines;
  while (lines.empty() && !this->AtEnd)
  {
    // What follows the last whole line moves to the front, and the next block goes after it.
    const std::size_t kept = this->Buffer.size() - this->Used;
    if (kept > longestLine)
    {
      throw Error(
        "Line ", this->LineNumber, " is longer than 64 MB. Look for a quote that is not closed.");
    }
    std::copy_n(this->Buffer.begin() + this->Used, this->Used > 0 ? kept : 0, this->Buffer.begin());
    this->Fill(kept, std::max(kept, std::min(bytes, this->Size + 1)));

    const std::string_view text = this->Buffer;
    this->Used = text.substr(0, 3) == byteOrderMark ? 3 : 0;
    std::size_t feed = text.find('\n');
    std::size_t number = this->LineNumber;
    bool quoted = false;
    for (std::size_t begin = this->Used;;)
    {
      feed = feed < begin ? text.find('\n', begin) : feed;
      const std::size_t end = std::min(feed, text.substr(0, feed).find('\r', begin));
      // The last byte could be the first half of a Windows line end, and the next line may wrap.
      if (end >= text.size() - 1 || (!this->AtEnd && end + 2 + indent > text.size()))
      {
        break;
      }
      const std::string_view part = text.substr(begin, end - begin);
      quoted = (quoted || part.substr(0, 2) != "# ") && EndsInQuotes(part, quoted);
      begin = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
      ++number;
      const bool wraps =
        indent > 0 && text.substr(begin, indent + 1).find_first_not_of(' ') >= indent;
      if (!quoted && !wraps)
      {
        lines.push_back({ text.substr(this->Used, end - this->Used), this->LineNumber,
          this->Source.Offset + this->Given + this->Used });
        this->Used = begin;
        this->LineNumber = number;
      }
    }
    this->Given += this->Used;
    if (quoted && this->AtEnd)
    {
      throw Error("A quote in line ", this->LineNumber, " is never closed. Close or remove it.");
    }
  }
  return lines;
}

std::string_view TakeCell(std::string_view& rest, char separator)
{
  while (!rest.empty() && (rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\r'))
  {
    rest.remove_prefix(1);
  }
  std::size_t close = 0;
  if (!rest.empty() && rest[0] == '"')
  {
    close = rest.find('"', 1);
    while (close != None && rest.substr(close, 2) == "\"\"")
    {
      close = rest.find('"', close + 2);
    }
    close = close == None ? 0 : close;
  }
  const std::size_t end = separator == ' ' && close == 0
    ? EndOfWord(rest)
    : std::min(rest.find(separator, close), rest.size());
  const std::string_view cell = Trim(rest.substr(0, end));
  rest.remove_prefix(end < rest.size() && rest[end] == separator ? end + 1 : end);
  return close > 0 && cell.size() == close + 1 ? Trim(cell.substr(1, close - 1)) : cell;
}

std::vector<std::string_view> SplitCells(std::string_view line, char separator)
{
  std::vector<std::string_view> cells;
  while (!line.empty())
  {
    cells.push_back(TakeCell(line, separator));
  }
  while (!cells.empty() && cells.back().empty())
  {
    cells.pop_back();
  }
  return cells;
}

} // namespace multiscale
