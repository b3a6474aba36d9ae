// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/TableBody.h"

#include "Filters/Tables/Text/Numbers.h"
#include "Filters/Tables/Text/RowParser.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Prepare/Limits.h"

#include <algorithm>
#include <deque>
#include <memory_resource>

namespace multiscale
{
namespace
{

constexpr std::size_t BlockBytes = 1 << 20;
constexpr Index TasksPerBlock = 32;

class TextColumnBuilder
{
public:
  void Add(std::string_view cell)
  {
    // Tables are sorted one way or another, so most cells repeat the last or follow it.
    const int last = this->Codes.empty() ? 0 : this->Codes.back();
    for (const std::size_t guess : { last, last + 1 })
    {
      if (guess < this->Texts.size() && this->Texts[guess] == cell)
      {
        return this->Codes.push_back(guess);
      }
    }
    auto found = this->CodeOf.find(cell);
    if (found == this->CodeOf.end())
    {
      found = this->CodeOf.emplace(this->Texts.emplace_back(cell), this->CodeOf.size()).first;
    }
    this->Codes.push_back(found->second);
  }

  TextColumn Finish()
  {
    return { { std::make_move_iterator(this->Texts.begin()),
               std::make_move_iterator(this->Texts.end()) },
      std::move(this->Codes) };
  }

private:
  std::deque<std::string> Texts; ///< Unlike a vector, it keeps the views in CodeOf valid.
  std::pmr::monotonic_buffer_resource Arena;
  std::pmr::unordered_map<std::string_view, int> CodeOf{ &this->Arena };
  std::vector<int> Codes;
};

/// One pass over a file with one decimal mark. It ends at the first failure.
class BodyReader
{
public:
  BodyReader(
    const TableHead& head, const ColumnChoice& choice, const ReadOptions& options, char mark)
    : Head(head)
    , Choice(choice)
    , Reader(head.Source)
    , Parser(head, choice, options, mark)
    , Builders(choice.Texts.size())
  {
    this->Body.Mark = mark;
    this->Body.Numbers.resize(0, choice.Numbers.size());
  }

  TableBody Read(RowFindings& findings, const ReadProgress& progress)
  {
    // A table below another starts with small blocks, since it may be one of many.
    const std::size_t first = this->Head.Source.Offset > 0 ? BlockBytes / 64 : BlockBytes;
    for (std::size_t bytes = first; findings.Failure.empty() && !findings.End;
         bytes = std::min(2 * bytes, BlockBytes))
    {
      const std::vector<Line> lines = this->Reader.Next(bytes);
      if (lines.empty())
      {
        break;
      }
      this->Reserve(this->Rows + lines.size());
      this->AddBlock(lines, findings);
      if (progress)
      {
        progress(this->Reader.Fraction());
      }
    }
    this->Body.End = findings.End;
    this->Body.Numbers.conservativeResize(this->Rows, Eigen::NoChange);
    for (std::size_t i = 0; i < this->Builders.size(); ++i)
    {
      this->Body.Texts[this->Choice.Texts[i]] = this->Builders[i].Finish();
    }
    return std::move(this->Body);
  }

private:
  /// Makes room for the rows that the whole file seems to have. Unused room costs no memory.
  void Reserve(Index needed)
  {
    RowMatrix& numbers = this->Body.Numbers;
    if (needed > numbers.rows())
    {
      const bool mayBeShort = this->Rows == 0 && this->Head.Source.Offset > 0;
      const double expected =
        1.1 * needed / (mayBeShort ? 1 : std::min(1.0, this->Reader.Fraction()));
      RequireMemory(
        (expected - this->Rows) * sizeof(double) * (numbers.cols() + this->Builders.size()),
        "Reading the table");
      numbers.conservativeResize(static_cast<Index>(expected), Eigen::NoChange);
    }
  }

  void AddBlock(const std::vector<Line>& lines, RowFindings& findings)
  {
    const Index count = lines.size();
    const Index width = this->Builders.size();
    auto rows = this->Body.Numbers.middleRows(this->Rows, count);
    std::vector<std::string_view> texts(count * width);
    std::vector<char> isData(count);
    std::vector<RowFindings> found(TasksPerBlock);
    ParallelFor(TasksPerBlock,
      [&](Index task)
      {
        for (Index i = count * task / TasksPerBlock; i < count * (task + 1) / TasksPerBlock; ++i)
        {
          isData[i] = this->Parser.Parse(
            lines[i], rows.data() + i * rows.cols(), texts.data() + i * width, found[task]);
        }
      });
    for (const RowFindings& part : found)
    {
      findings.Add(part, this->Head);
    }
    for (Index i = 0; i < count && findings.End; ++i)
    {
      isData[i] = isData[i] && lines[i].Number < findings.End->Number;
    }
    ParallelFor(width,
      [&](Index column)
      {
        for (Index i = 0; i < count; ++i)
        {
          if (isData[i])
          {
            this->Builders[column].Add(texts[i * width + column]);
          }
        }
      });
    Index kept = 0;
    for (Index i = 0; i < count; kept += isData[i++])
    {
      if (isData[i])
      {
        this->Body.Lines.push_back(lines[i].Number);
      }
      if (isData[i] && kept < i)
      {
        rows.row(kept) = rows.row(i);
      }
    }
    this->Rows += kept;
  }

  const TableHead& Head;
  const ColumnChoice& Choice;
  LineReader Reader;
  RowParser Parser;
  std::vector<TextColumnBuilder> Builders;
  TableBody Body;
  Index Rows = 0;
};

/// A cell such as 1.234, if no other among the first rows shows that the point is a decimal mark.
std::string FindDoubtfulPoint(const TableHead& head, const ColumnChoice& choice)
{
  std::string doubtful;
  for (const int column : choice.Numbers)
  {
    for (std::size_t row = 0; column >= 0 && row < head.Columns[column].Cells.size(); ++row)
    {
      const std::string& cell = head.Columns[column].Cells[row];
      const Number other = ParseNumber(cell, ',');
      if (!other.HasValue() && ParseNumber(cell, '.').HasValue())
      {
        return {};
      }
      doubtful = other.Grouped && doubtful.empty() ? Text('"', cell, '"') : doubtful;
    }
  }
  return doubtful;
}

/// Throws Error if a table that reads with a decimal point would read as well with a comma.
void RequireClearMark(const TableHead& head, const ColumnChoice& choice, const TableBody& body,
  const RowFindings& findings)
{
  const auto values = body.Numbers.array();
  // Between commas, a quoted comma is a thousands mark unless every single number has one.
  const bool doubtfulComma = !findings.Grouped.empty() &&
    !((values - values.round()).abs() > 0).any() &&
    (head.Source.Separator != ',' || !(values.abs() < 1000).any());
  const std::string doubtful = doubtfulComma ? findings.Grouped
    : head.Source.Separator == ';'           ? FindDoubtfulPoint(head, choice)
                                             : "";
  if (!doubtful.empty())
  {
    throw Error("The number ", doubtful,
      " is ambiguous: its mark may stand before decimals or "
      "between thousands. Set DecimalMark to Point or Comma.");
  }
}

void RemoveListedValues(RowMatrix& numbers, const ReadOptions& options)
{
  for (const std::string& text : options.MissingValues)
  {
    if (const Number code = ParseAnyNumber(text); code.Is == Number::Plain)
    {
      numbers = (numbers.array() == code.Value).select(Missing, numbers);
    }
  }
}

} // namespace

TableBody ReadBody(const TableHead& head, const ColumnChoice& choice, const ReadOptions& options,
  ReadReport& report, const ReadProgress& progress)
{
  const bool automatic = options.DecimalMark == DecimalMark::Automatic;
  RowFindings findings;
  TableBody body =
    BodyReader(head, choice, options, options.DecimalMark == DecimalMark::Comma ? ',' : '.')
      .Read(findings, progress);
  if (automatic && findings.NeedsOtherMark)
  {
    findings = {};
    body = {};
    body = BodyReader(head, choice, options, ',').Read(findings, progress);
  }
  if (!findings.Failure.empty())
  {
    throw Error(findings.Failure);
  }
  if (automatic && body.Mark == '.')
  {
    RequireClearMark(head, choice, body, findings);
  }
  RemoveListedValues(body.Numbers, options);
  report.Add(findings.Report);
  return body;
}

} // namespace multiscale
