// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Printout.h"

#include "Filters/Tables/Names.h"
#include "Solver/Core/Error.h"

#include <algorithm>

namespace multiscale
{
namespace
{

using LineIterator = std::vector<Line>::const_iterator;

std::size_t IndentOf(const Line& line)
{
  return line.Text.find_first_not_of(' ');
}

/// Takes the lines that have at least that indent, and adds their cells.
void TakeIndented(
  LineIterator& line, LineIterator end, std::size_t indent, std::vector<std::string_view>& cells)
{
  for (; line != end && IndentOf(*line) >= indent; ++line)
  {
    const auto more = SplitCells(line->Text, ' ');
    cells.insert(cells.end(), more.begin(), more.end());
  }
}

std::optional<Printout> FindBelow(LineIterator header, LineIterator end)
{
  // A first column is at most this wide, and wrapped lines leave it blank.
  constexpr std::size_t indent = 12;
  auto line = header + 1;
  std::vector<std::string_view> parts;
  TakeIndented(line, end, indent, parts);
  if (parts.empty() || line == end || !std::all_of(parts.begin(), parts.end(), IsWhole))
  {
    return {};
  }
  const auto titles = SplitAtGaps(header->Text);
  const std::size_t leading = titles.size() - 1;
  auto cells = SplitCells((line++)->Text, ' ');
  TakeIndented(line, end, indent, cells);
  if (leading == 0 || cells.size() <= leading || parts.size() % (cells.size() - leading) != 0 ||
    RoleOf(titles[leading - 1]) != Role::Time)
  {
    return {};
  }
  Printout printout{ indent, header->Number, "" };
  for (std::size_t i = 0; i < leading; ++i)
  {
    printout.Header += Text('"', titles[i], "\" ");
  }
  const std::size_t perName = parts.size() / (cells.size() - leading);
  for (std::size_t i = 0; i < parts.size(); ++i)
  {
    printout.Header +=
      Text(i % perName == 0 ? "\"" : "", parts[i], (i + 1) % perName ? " " : "\" ");
  }
  return printout;
}

} // namespace

std::optional<Printout> FindPrintout(const std::vector<Line>& lines)
{
  const auto header = std::find_if(lines.begin(), lines.end(),
    [](const Line& line) { return RoleOf(line.Text.substr(0, 80)) == Role::Time; });
  return header == lines.end() ? std::nullopt : FindBelow(header, lines.end());
}

std::vector<std::string_view> SplitAtGaps(std::string_view line)
{
  std::vector<std::string_view> cells;
  for (line = Trim(line); !line.empty(); line = Trim(line.substr(cells.back().size())))
  {
    cells.push_back(line.substr(0, line.find("  ")));
  }
  return cells;
}

} // namespace multiscale
