// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Lines.h"

#include "Filters/Tables/Names.h"
#include "Solver/Core/Error.h"
#include "Solver/Prepare/Limits.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace multiscale
{
namespace
{

constexpr auto None = std::string_view::npos;

std::string Decode(std::istream& file, std::size_t size, const std::string& encoding)
{
  constexpr std::size_t largest = 1'000'000'000;
  if (size > largest)
  {
    throw Error("A file over 1 GB must be saved as UTF-8.");
  }
  RequireMemory(4.0 * size, "Decoding the file");
  std::string bytes(size, 0);
  file.read(bytes.data(), size);
  const icu::UnicodeString wide(bytes.data(), static_cast<int>(size), encoding.c_str());
  if (wide.isBogus())
  {
    throw Error(
      "Encoding is \"", encoding, "\", which is unknown. Try UTF-8, windows-1252 or UTF-16.");
  }
  bytes.clear();
  return wide.toUTF8String(bytes);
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

LineReader::LineReader(const std::filesystem::path& path, const std::string& encoding)
{
  RequireFile(path);
  this->Size = std::filesystem::file_size(path);
  this->Stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*this->Stream)
  {
    throw Error("The file cannot be opened. Check its permissions.");
  }
  if (!encoding.empty() && Fold(encoding) != "utf-8")
  {
    const std::string text = Decode(*this->Stream, this->Size, encoding);
    this->Size = text.size();
    this->Stream = std::make_unique<std::istringstream>(text);
  }
}

std::vector<Line> LineReader::Next(std::size_t bytes)
{
  constexpr std::size_t longestLine = 64 << 20;
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  std::vector<Line> lines;
  while (lines.empty() && *this->Stream)
  {
    // What follows the last whole line moves to the front, and the next block goes after it.
    const std::size_t kept = this->Buffer.size() - this->Used;
    if (kept > longestLine)
    {
      throw Error(
        "Line ", this->LineNumber, " is longer than 64 MB. Look for a quote that is not closed.");
    }
    std::copy_n(this->Buffer.begin() + this->Used, this->Used > 0 ? kept : 0, this->Buffer.begin());
    this->Buffer.resize(kept + std::max(kept, std::min<std::size_t>(bytes, this->Size + 1)));
    this->Stream->read(this->Buffer.data() + kept, this->Buffer.size() - kept);
    if (this->Stream->bad())
    {
      throw Error(
        "Reading failed near line ", this->LineNumber, ". Check the disk or the network.");
    }
    this->Buffer.resize(kept + this->Stream->gcount());
    const bool atEnd = !*this->Stream;
    this->Buffer.append(atEnd ? "\n\n" : "");

    const std::string_view text = this->Buffer;
    this->Used = text.substr(0, 3) == byteOrderMark ? 3 : 0;
    std::size_t feed = text.find('\n');
    std::size_t number = this->LineNumber;
    bool quoted = false;
    for (std::size_t begin = this->Used;;)
    {
      feed = feed < begin ? text.find('\n', begin) : feed;
      const std::size_t end = std::min(feed, text.substr(0, feed).find('\r', begin));
      if (end >= text.size() - 1) // The last byte could be the first half of a Windows line end.
      {
        break;
      }
      const std::string_view part = text.substr(begin, end - begin);
      quoted = (quoted || part.substr(0, 2) != "# ") && EndsInQuotes(part, quoted);
      begin = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
      ++number;
      if (!quoted)
      {
        lines.push_back({ text.substr(this->Used, end - this->Used), this->LineNumber });
        this->Used = begin;
        this->LineNumber = number;
      }
    }
    this->Given += this->Used;
    if (quoted && atEnd)
    {
      throw Error("A quote in line ", this->LineNumber, " is never closed. Close or remove it.");
    }
  }
  return lines;
}

std::string_view TakeCell(std::string_view& rest, char separator)
{
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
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
  const std::size_t end = std::min(rest.find(separator, close), rest.size());
  const std::string_view cell = Trim(rest.substr(0, end));
  rest.remove_prefix(std::min(end + 1, rest.size()));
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

void RequireFile(const std::filesystem::path& path)
{
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
  {
    throw Error(std::filesystem::exists(path, ignored) ? "This is not an ordinary file."
                                                       : "The file does not exist.",
      " Check the path.");
  }
}

} // namespace multiscale
