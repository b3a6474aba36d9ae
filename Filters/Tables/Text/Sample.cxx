// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Sample.h"

#include "Filters/Tables/Names.h"
#include "Filters/Tables/Text/Numbers.h"
#include "Filters/Tables/Text/Printout.h"
#include "Filters/Tables/Text/Stamps.h"
#include "Solver/Core/Error.h"
#include "Solver/Prepare/Limits.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// The right separator leaves the most characters in numbers and dates.
char ChooseSeparator(const std::vector<Line>& lines)
{
  constexpr std::size_t enoughOfALine = 1 << 14;
  char best = ',';
  double bestScore = 0;
  for (const char separator : { '\t', ';', '|', ',', ' ' })
  {
    const auto holdsBest = [&](std::string_view cell)
    { return std::count(cell.begin(), cell.end(), best) > 1; };
    double score = 0;
    for (const Line& line : lines)
    {
      const Row row({ line.Text.substr(0, enoughOfALine) }, separator);
      // Spaces also stand within names and dates, so they must win clearly.
      if (separator != ' ' || std::none_of(row.Cells.begin(), row.Cells.end(), holdsBest))
      {
        for (std::size_t i = 0; i < row.Kinds.size(); ++i)
        {
          score += row.Kinds[i] >= CellKind::Number ? row.Cells[i].size() : 0;
        }
      }
    }
    if (score > (separator == ' ' ? 2 : 1) * bestScore)
    {
      best = separator;
      bestScore = score;
    }
  }
  return best;
}

} // namespace

CellKind KindOf(std::string_view cell)
{
  // Only dates have these within them, and the test saves most numbers a second look.
  if (cell.find_first_of("-/: ", 1) != std::string_view::npos ||
    cell.find('.') != cell.rfind('.') || cell.find('T') == 8)
  {
    if (const auto stamp = ParseStamp(cell))
    {
      return stamp->HasDate ? CellKind::Date : CellKind::Clock;
    }
  }
  const Number number = ParseAnyNumber(cell);
  return number.HasValue()       ? CellKind::Number
    : number.Is == Number::Blank ? CellKind::Blank
                                 : CellKind::Text;
}

Row::Row(const multiscale::Line& line, char separator)
  : Line(line)
  , Cells(SplitCells(line.Text.substr(line.IsComment() ? 2 : 0), separator))
{
  if (!line.IsComment() && line.Text.find(separator) != std::string_view::npos)
  {
    std::transform(this->Cells.begin(), this->Cells.end(), std::back_inserter(this->Kinds), KindOf);
  }
}

std::size_t Row::Count(CellKind kind) const
{
  return std::count(this->Kinds.begin(), this->Kinds.end(), kind);
}

Sample::Sample(TextSource source, std::size_t mostCells)
  : Source(std::move(source))
{
  std::vector<Line> lines = this->ReadLines();
  if (auto printout = this->Source.Separator ? std::nullopt : FindPrintout(lines))
  {
    this->Source.Indent = printout->Indent;
    this->Source.Separator = ' ';
    lines = this->ReadLines();
    for (Line& line : lines)
    {
      if (line.Number == printout->HeaderLine)
      {
        line.Text = this->Texts.emplace_back(printout->Header);
      }
    }
  }
  const char separator = this->Source.Separator ? this->Source.Separator : ChooseSeparator(lines);
  this->Source.Separator = separator;
  for (const Line& line : lines)
  {
    if (line.Text.size() > mostCells && SplitCells(line.Text, separator).size() > mostCells)
    {
      throw Error("Line ", line.Number, " has too many columns; the limit is ", MaximumSites,
        " sites and their time. Keep only some of them.");
    }
    if (Row row(line, separator); !row.Cells.empty())
    {
      this->Rows.push_back(std::move(row));
    }
  }
}

std::vector<Line> Sample::ReadLines()
{
  constexpr std::size_t enoughBytes = 1 << 16;
  constexpr std::size_t fewestLines = 24;
  constexpr std::size_t mostLines = 400;
  constexpr std::size_t mostWithComments = 100'000;
  LineReader reader(this->Source);
  std::vector<Line> sample;
  std::size_t bytes = 0;
  std::size_t count = 0;
  for (auto lines = reader.Next(enoughBytes); !lines.empty(); lines = reader.Next(enoughBytes))
  {
    for (const Line& line : lines)
    {
      if (count == mostLines || (count >= fewestLines && bytes > enoughBytes) ||
        sample.size() == mostWithComments)
      {
        return sample;
      }
      if (!Trim(line.Text).empty())
      {
        sample.emplace_back(line).Text = this->Texts.emplace_back(line.Text);
        count += line.Text[0] == '#' ? 0 : 1;
        bytes += line.Text[0] == '#' ? 0 : line.Text.size();
      }
    }
  }
  return sample;
}

} // namespace multiscale
