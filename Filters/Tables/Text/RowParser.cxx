// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/RowParser.h"

#include "Filters/Tables/Text/Numbers.h"

#include <fast_float/fast_float.h>

#include <algorithm>

namespace multiscale
{
namespace
{

std::vector<int> Places(const std::vector<int>& columns, int width)
{
  std::vector<int> places(width, -1);
  for (int place = 0; place < static_cast<int>(columns.size()); ++place)
  {
    if (columns[place] >= 0)
    {
      places[columns[place]] = place;
    }
  }
  return places;
}

std::string Quoted(std::string_view text)
{
  constexpr std::size_t longest = 60;
  return '"' + CleanText(text.substr(0, longest)) + '"';
}

bool HasNumber(const std::vector<std::string_view>& cells)
{
  return std::any_of(cells.begin(), cells.end(),
    [](std::string_view cell) { return ParseAnyNumber(cell).HasValue(); });
}

/// Whether two cells have digits, letters and the same marks in the same places.
bool HaveOneShape(std::string_view one, std::string_view other)
{
  const auto shape = [](char c) { return IsDigit(c) ? '0' : IsLetter(c) ? 'a' : c; };
  return std::equal(one.begin(), one.end(), other.begin(), other.end(),
    [&](char a, char b) { return a == b || shape(a) == shape(b); });
}

std::vector<std::string> PartsOf(const std::string& label)
{
  std::vector<std::string> labels(label.empty() ? 0 : 1, Fold(label));
  if (const auto parts = SplitCells(label, ';'); parts.size() > 1)
  {
    std::transform(parts.begin(), parts.end(), std::back_inserter(labels), Fold);
  }
  return labels;
}

void Fail(RowFindings& findings, std::string message)
{
  if (findings.Failure.empty())
  {
    findings.Failure = std::move(message);
  }
}

} // namespace

void RowFindings::Add(const RowFindings& later, const TableHead& head)
{
  if (this->End)
  {
    return;
  }
  this->End = later.End;
  this->Report.Add(later.Report);
  this->NeedsOtherMark = this->Failure.empty() ? later.NeedsOtherMark : this->NeedsOtherMark;
  Fail(*this, later.Failure);
  this->Grouped = this->Grouped.empty() ? later.Grouped : this->Grouped;
  for (const auto& [column, unit] : later.Units)
  {
    this->AddUnit(column, unit, head);
  }
}

void RowFindings::AddUnit(int column, const std::string& unit, const TableHead& head)
{
  const std::string& known = this->Units.try_emplace(column, unit).first->second;
  if (known != unit)
  {
    Fail(*this,
      Text("Column \"", head.Columns[column].Header, "\" mixes the units ", ListOf({ known, unit }),
        ". Convert its values to one."));
  }
}

RowParser::RowParser(
  const TableHead& head, const ColumnChoice& choice, const ReadOptions& options, char mark)
  : Head(head)
  , Choice(choice)
  , Mark(mark)
  , Labels(PartsOf(choice.Label))
  , MissingWords(options.MissingValues)
  , Width(head.Width())
  , NumberPlace(Places(choice.Numbers, head.Width()))
  , TextPlace(Places(choice.Texts, head.Width()))
{
  if (const auto& keys = head.Columns[choice.Key].Cells;
      !keys.empty() && KindOf(keys[0]) == CellKind::Date)
  {
    this->KnownDate = keys[0];
  }
  // Cells past the header mean that a row has shifted, unless the header's last is just empty.
  while (head.HasHeader && this->Width > 0 && !head.Columns[this->Width - 1].HasHeader &&
    this->NumberPlace[this->Width - 1] < 0 && this->TextPlace[this->Width - 1] < 0)
  {
    --this->Width;
  }
}

bool RowParser::Parse(
  const Line& line, double* numbers, std::string_view* texts, RowFindings& findings) const
{
  if (!this->IsChosen(line, findings))
  {
    return false;
  }
  std::fill_n(numbers, this->Choice.Numbers.size(), Missing);
  const char separator = this->Head.Source.Separator;
  const fast_float::parse_options format(
    fast_float::chars_format::general, this->Mark == separator ? '\n' : this->Mark);
  const char* const end = line.Text.data() + line.Text.size();
  std::string_view rest = line.Text;
  int column = 0;
  for (; column < this->Width && !rest.empty(); ++column)
  {
    if (const int place = this->NumberPlace[column]; place >= 0)
    {
      // Nearly every cell is a bare number, whose end the parser finds by itself.
      const char* stop =
        fast_float::from_chars_advanced(rest.data(), end, numbers[place], format).ptr;
      if (stop != end && *stop == separator && (stop != rest.data() || separator != ' '))
      {
        rest = std::string_view(stop + 1, end - stop - 1);
      }
      else if (separator == ' ' && rest.size() > 1 && rest[0] == ' ')
      {
        rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size() - 1));
        --column; // The cell is after the padding.
      }
      else
      {
        numbers[place] = this->ParseCell(TakeCell(rest, separator), line, column, findings);
      }
    }
    else if (const std::string_view cell = TakeCell(rest, separator); this->TextPlace[column] >= 0)
    {
      texts[this->TextPlace[column]] = cell;
    }
  }
  if (separator == ' ' && column < this->Width)
  {
    Fail(findings,
      Text("Line ", line.Number,
        " has too few cells, and spaces do not show which "
        "is missing. Write NA there."));
  }
  if (!rest.empty() && this->Head.HasHeader && HasNumber(SplitCells(rest, separator)))
  {
    Fail(findings,
      Text("Line ", line.Number,
        " has more cells than the header. Name every "
        "column, and put quotes around cells that hold the separator."));
  }
  return true;
}

bool RowParser::IsChosen(const Line& line, RowFindings& findings) const
{
  if (line.Number <= this->Head.LastHeadLine || findings.End)
  {
    return false;
  }
  std::string_view rest = line.Text;
  std::string_view key;
  for (int column = 0; column <= this->Choice.Key; ++column)
  {
    key = TakeCell(rest, this->Head.Source.Separator);
  }
  // Parsing each row's date here would take longer than all else.
  if (line.IsComment() ||
    ((key.empty() || !HaveOneShape(key, this->KnownDate)) && KindOf(key) < CellKind::Number))
  {
    this->NoteSkipped(line, findings);
    return false;
  }
  return this->Labels.empty() || this->IsLabelled(line);
}

bool RowParser::IsLabelled(const Line& line) const
{
  std::vector<std::string> lacking(this->Labels.begin() + 1, this->Labels.end());
  std::string_view rest = line.Text;
  for (int column = 0; column < this->Width; ++column)
  {
    const std::string_view cell = TakeCell(rest, this->Head.Source.Separator);
    if (this->TextPlace[column] >= 0)
    {
      const std::string text = Fold(cell);
      if (text == this->Labels[0])
      {
        return true;
      }
      lacking.erase(std::remove(lacking.begin(), lacking.end(), text), lacking.end());
    }
  }
  return this->Labels.size() > 1 && lacking.empty();
}

void RowParser::NoteSkipped(const Line& line, RowFindings& findings) const
{
  const Row row(line, this->Head.Source.Separator);
  const bool belowData = line.Number > this->Head.FirstDataLine;
  if (belowData && this->Head.IsOtherHeader(row))
  {
    findings.End = { {}, line.Number, line.Offset };
    if (!this->Choice.MayEnd)
    {
      Fail(findings,
        Text("Line ", line.Number, " starts another table with other columns. Make them one."));
    }
  }
  else if (!row.Cells.empty() && line.Text[0] != '#' &&
    (HasNumber(row.Cells) || (this->Choice.Strict && row.Cells.size() > 1 && belowData)) &&
    !(belowData && this->Head.IsHeadRow(row)))
  {
    findings.Report.Add(ReadReport::Warning,
      Text("Rows left out because \"", this->Head.Columns[this->Choice.Key].Header,
        "\" cannot be read"),
      Text("first in ", this->Head.Source.Path.filename().string(), ", line ", line.Number, ": ",
        Quoted(line.Text)),
      1);
  }
}

double RowParser::ParseCell(
  std::string_view cell, const Line& line, int column, RowFindings& findings) const
{
  const Number number = ParseNumber(cell, this->Mark);
  const auto where = [&]
  {
    return Text(Quoted(cell), " in line ", line.Number, ", column \"",
      this->Head.Columns[column].Header, '"');
  };
  if (number.Is == Number::Blank ||
    (number.Is != Number::Plain && this->MissingWords.Find(cell) >= 0))
  {
    return Missing;
  }
  if (number.Is == Number::Damaged && findings.Failure.empty())
  {
    findings.NeedsOtherMark = ParseAnyNumber(cell).HasValue();
    Fail(findings,
      where() +
        (findings.NeedsOtherMark
            ? " has another decimal mark than the rest. Use one throughout, and check DecimalMark."
            : cell[0] == '(' ? " may be negative, or an estimate. Write it without brackets."
                             : " is no number. Correct it, or list it in MissingValues."));
  }
  else if (number.Is != Number::Plain && number.Is != Number::Damaged)
  {
    const char* topic = number.Is == Number::Word ? "Words read as missing"
      : number.Is == Number::NonDetect            ? "Non-detects read as half their limit"
                                                  : "Values over range read as their limit";
    findings.Report.Add(
      ReadReport::Note, topic, findings.Report.Has(topic) ? "" : "first " + where(), 1);
  }
  if (number.Grouped && findings.Grouped.empty())
  {
    findings.Grouped = where();
  }
  if (number.Unit.size() > 1) // One letter is a laboratory's flag.
  {
    findings.AddUnit(column, number.Unit, this->Head);
  }
  return number.Value;
}

} // namespace multiscale
