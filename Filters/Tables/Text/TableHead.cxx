// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/TableHead.h"

#include "Filters/Tables/ReadReport.h"
#include "Filters/Tables/Text/Lines.h"
#include "Filters/Tables/Text/Numbers.h"
#include "Filters/Tables/Text/Stamps.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

namespace multiscale
{
namespace
{

constexpr const char* NoData = "No rows of numbers were found. A table needs at least two columns, "
                               "and a row of data below its header.";

/// A line that is not blank, cut up at one separator.
struct Row
{
  std::size_t Number = 0;
  std::vector<std::string_view> Cells;
  std::vector<CellKind> Kinds; ///< None for a comment.

  CellKind Kind(std::size_t column) const
  {
    return column < this->Kinds.size() ? this->Kinds[column] : CellKind::Blank;
  }
};

using Rows = std::vector<Row>;
using Sample = std::vector<std::pair<std::size_t, std::string>>;

/// Enough lines to judge by, however wide they are and however long the comments above them.
Sample ReadSample(const std::filesystem::path& path, const ReadOptions& options)
{
  constexpr std::size_t enoughBytes = 1 << 16;
  constexpr std::size_t fewestLines = 24;
  constexpr std::size_t mostLines = 400;
  constexpr std::size_t mostWithComments = 100'000;
  LineReader reader(path, options.Encoding);
  Sample sample;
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
        sample.emplace_back(line.Number, line.Text);
        count += line.Text[0] == '#' ? 0 : 1;
        bytes += line.Text[0] == '#' ? 0 : line.Text.size();
      }
    }
  }
  return sample;
}

void RequirePlainText(const std::filesystem::path& path)
{
  RequireFile(path);
  std::string start(64, ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  if (std::count(start.begin(), start.end(), '\0') > 3 || start.find("<?xml") < 4)
  {
    throw Error("This is not a text table in UTF-8. Export it as CSV or, if it is a spreadsheet's "
                "\"Unicode text\", set Encoding to UTF-16.");
  }
}

Rows Split(const Sample& sample, char separator)
{
  Rows rows;
  for (const auto& [number, text] : sample)
  {
    const bool comment = text.compare(0, 2, "# ") == 0;
    Row row{ number, SplitCells(std::string_view(text).substr(comment ? 2 : 0), separator), {} };
    if (!comment && row.Cells.size() > 1)
    {
      std::transform(row.Cells.begin(), row.Cells.end(), std::back_inserter(row.Kinds), KindOf);
    }
    else if (!comment && !row.Cells.empty() && text.find(separator) != std::string::npos)
    {
      row.Kinds.push_back(KindOf(row.Cells[0]));
    }
    if (!row.Cells.empty())
    {
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

/// The right separator leaves the most characters in numbers and dates.
char ChooseSeparator(const Sample& sample)
{
  char best = ',';
  double bestScore = 0;
  for (const char separator : { '\t', ';', '|', ',', ' ' })
  {
    double score = 0;
    for (const Row& row : Split(sample, separator))
    {
      for (std::size_t i = 0; i < row.Kinds.size(); ++i)
      {
        score += row.Kinds[i] >= CellKind::Number ? row.Cells[i].size() : 0;
      }
    }
    // Spaces also stand within names and dates, so they must win clearly.
    if (score > (separator == ' ' ? 2 : 1) * bestScore)
    {
      best = separator;
      bestScore = score;
    }
  }
  return best;
}

std::vector<std::size_t> CountPerColumn(const Rows& rows, CellKind kind)
{
  std::vector<std::size_t> counts(1);
  for (const Row& row : rows)
  {
    counts.resize(std::max(counts.size(), row.Kinds.size()));
    for (std::size_t i = 0; i < row.Kinds.size(); ++i)
    {
      counts[i] += row.Kinds[i] == kind;
    }
  }
  return counts;
}

/// Rows of data have a date, or else a number, in one and the same column. The table starts with
/// the first run of such rows that also has a number elsewhere, which notes above it lack.
std::size_t FindFirstDataRow(const Rows& rows, TableUse use)
{
  const auto dates = CountPerColumn(rows, CellKind::Date);
  const auto numbers = CountPerColumn(rows, CellKind::Number);
  const std::size_t mostDates = *std::max_element(dates.begin(), dates.end());
  const std::size_t mostNumbers = *std::max_element(numbers.begin(), numbers.end());
  const CellKind kind =
    use == TableUse::Series && 2 * mostDates > mostNumbers ? CellKind::Date : CellKind::Number;
  const auto& counts = kind == CellKind::Date ? dates : numbers;
  const std::size_t most = kind == CellKind::Date ? mostDates : mostNumbers;
  const std::size_t key = std::find_if(counts.begin(), counts.end(),
                            [&](std::size_t n) { return n > 0 && n + 1 >= most; }) -
    counts.begin();

  std::size_t lastRun = rows.size();
  for (std::size_t i = 0; i < rows.size(); ++i)
  {
    if (rows[i].Kind(key) == kind)
    {
      lastRun = i > 0 && rows[i - 1].Kind(key) == kind ? lastRun : i;
      const auto& kinds = rows[i].Kinds;
      if (std::count(kinds.begin(), kinds.end(), CellKind::Number) > (kind == CellKind::Number))
      {
        break;
      }
    }
  }
  if (lastRun == rows.size())
  {
    throw Error(NoData);
  }
  return lastRun;
}

bool HasDate(const Row& row)
{
  return std::count(row.Kinds.begin(), row.Kinds.end(), CellKind::Date) > 0;
}

bool NamesTime(const Row& row)
{
  return std::any_of(row.Cells.begin(), row.Cells.end(),
    [](std::string_view cell) { return RoleOf(cell) == Role::Time || RoleOf(cell) == Role::Date; });
}

using HeaderScore = std::tuple<bool, std::size_t, std::size_t>;

/// Whether the row is about as wide as the data, how many known names it has, and how many at all.
HeaderScore ScoreAsHeader(const Row& row, const Row& data, const NameIndex& names)
{
  const bool isNote = !row.Cells[0].empty() && row.Cells[0].back() == ':';
  if (isNote || row.Cells.size() < 2 || HasDate(row))
  {
    return {};
  }
  std::set<std::string_view> cells(row.Cells.begin(), row.Cells.end());
  cells.erase("");
  const std::size_t known = std::count_if(cells.begin(), cells.end(),
    [&](std::string_view cell)
    { return names.FindHeader(cell) >= 0 || RoleOf(cell) != Role::Unknown; });
  return { 2 * row.Cells.size() > data.Cells.size(), known + (NamesTime(row) ? 2 : 0),
    cells.size() };
}

/// The best of the few rows above the data, or none.
const Row* FindHeader(const Rows& rows, std::size_t first, const NameIndex& names)
{
  constexpr std::size_t reach = 5;
  const Row* header = nullptr;
  HeaderScore best{ true, 0, 1 };
  for (std::size_t i = first; i-- > first - std::min(first, reach);)
  {
    const bool afterBlankLine = rows[i].Number + 1 < rows[i + 1].Number;
    if (header && (HasDate(rows[i]) || (afterBlankLine && std::get<1>(best) > 0)))
    {
      break;
    }
    if (const auto score = ScoreAsHeader(rows[i], rows[first], names); score >= best)
    {
      best = score;
      header = &rows[i];
    }
  }
  // Sites named by numbers can make the header itself look like data.
  return !header && NamesTime(rows[first]) && !HasDate(rows[first]) ? &rows[first] : header;
}

void AddCells(const Rows& rows, std::size_t first, std::vector<Column>& columns)
{
  std::vector<std::array<int, 5>> counts;
  for (std::size_t i = first; i < rows.size(); ++i)
  {
    const Row& row = rows[i];
    if (std::any_of(
          row.Kinds.begin(), row.Kinds.end(), [](CellKind k) { return k >= CellKind::Number; }))
    {
      columns.resize(std::max(columns.size(), row.Kinds.size()));
      counts.resize(columns.size());
      for (std::size_t column = 0; column < row.Kinds.size(); ++column)
      {
        columns[column].Cells.emplace_back(row.Cells[column]);
        counts[column][static_cast<int>(row.Kinds[column])] +=
          row.Kinds[column] == CellKind::Text ? 1 : 2;
      }
    }
  }
  for (std::size_t column = 0; column < counts.size(); ++column)
  {
    auto& count = counts[column];
    count[static_cast<int>(CellKind::Blank)] = 0;
    columns[column].Kind =
      static_cast<CellKind>(std::max_element(count.begin(), count.end()) - count.begin());
  }
}

void AddHeaders(std::vector<std::string_view> headers, char separator, std::vector<Column>& columns)
{
  for (std::size_t i = 1;
       separator == ' ' && i <= headers.size() && headers.size() < columns.size(); ++i)
  {
    if (columns[i].Kind == CellKind::Clock) // The space in a stamp has made two columns of one.
    {
      headers.insert(headers.begin() + i, "time of day");
    }
  }
  columns.resize(std::max(columns.size(), headers.size()));
  headers.resize(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i)
  {
    columns[i].HasHeader = !headers[i].empty();
    columns[i].Header = headers[i].empty() ? Text("column ", i + 1) : CleanText(headers[i]);
    columns[i].Role = RoleOf(headers[i]);
  }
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

std::size_t Column::CountDistinct() const
{
  return std::set<std::string_view>(this->Cells.begin(), this->Cells.end()).size();
}

bool Column::HasNoFractions() const
{
  return std::all_of(this->Cells.begin(), this->Cells.end(),
    [](const std::string& cell) { return cell.find_first_of(".,") == std::string::npos; });
}

int TableHead::Find(Role role) const
{
  const auto found = std::find_if(this->Columns.begin(), this->Columns.end(),
    [&](const Column& column) { return column.Role == role; });
  return found == this->Columns.end() ? -1 : static_cast<int>(found - this->Columns.begin());
}

int TableHead::Find(const std::string& name) const
{
  const std::vector<std::string> headers = this->Headers();
  int found = NameIndex(headers).Find(name);
  const auto wanted = Words(name);
  if (found >= 0 || wanted.empty())
  {
    return found;
  }
  if (const double number = ParseNumber(name, '.').Value; number >= 1 && number <= this->Width())
  {
    return static_cast<int>(number) - 1;
  }
  for (int i = 0; i < this->Width(); ++i)
  {
    auto words = Words(headers[i]);
    words.resize(wanted.size());
    if (words == wanted && found >= 0 && headers[i] != headers[found])
    {
      throw Error('"' + name, "\" could mean ", ListOf({ headers[found], headers[i] }),
        ". Give the whole header.");
    }
    found = words == wanted && found < 0 ? i : found;
  }
  return found;
}

std::vector<std::string> TableHead::Headers() const
{
  std::vector<std::string> headers(this->Columns.size());
  std::transform(this->Columns.begin(), this->Columns.end(), headers.begin(),
    [](const Column& column) { return column.Header; });
  return headers;
}

TableHead ReadHead(const std::filesystem::path& path, const ReadOptions& options, TableUse use,
  const NameIndex& names)
{
  if (Fold(options.Encoding).rfind("utf-16", 0) != 0)
  {
    RequirePlainText(path);
  }
  TableHead head;
  head.Path = path;
  const Sample sample = ReadSample(path, options);
  head.Separator = ChooseSeparator(sample);
  const Rows rows = Split(sample, head.Separator);
  const std::size_t first = FindFirstDataRow(rows, use);
  const Row* header = FindHeader(rows, first, names);
  head.HasHeader = header != nullptr;
  head.LastHeadLine = header ? header->Number : rows[first].Number - 1;
  head.FirstDataLine = rows[first].Number;
  AddCells(rows, header == &rows[first] ? first + 1 : first, head.Columns);
  if (head.Columns.empty())
  {
    throw Error(NoData);
  }
  AddHeaders(
    header ? header->Cells : std::vector<std::string_view>(), head.Separator, head.Columns);
  return head;
}

} // namespace multiscale
