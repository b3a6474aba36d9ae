// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/TableHead.h"

#include "Filters/Tables/ReadReport.h"
#include "Filters/Tables/Text/Printout.h"
#include "Filters/Tables/TimeUnits.h"
#include "Solver/Prepare/Limits.h"

#include <algorithm>
#include <array>
#include <set>

namespace multiscale
{
namespace
{

constexpr const char* NoData = "No rows of numbers were found. A table needs at least two columns, "
                               "and a row of data below its header.";

std::size_t MostCells(const ReadOptions& options)
{
  return MaximumSites + 1 + options.ForcingColumns.size();
}

std::vector<std::string> Folded(const Row& row)
{
  std::vector<std::string> cells(row.Cells.size());
  std::transform(row.Cells.begin(), row.Cells.end(), cells.begin(), Fold);
  return cells;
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
/// Past the end if there is none.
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
      if (rows[i].Count(CellKind::Number) > (kind == CellKind::Number))
      {
        break;
      }
    }
  }
  return lastRun;
}

bool HasDate(const Row& row)
{
  return row.Count(CellKind::Date) > 0;
}

bool SaysTime(std::string_view cell)
{
  const Role role = RoleOf(cell);
  return role == Role::Time || role == Role::Date;
}

bool NamesTime(const Row& row)
{
  return std::any_of(row.Cells.begin(), row.Cells.end(), SaysTime);
}

/// The cells of a row that are among the `folded` ones.
std::vector<std::string_view> SharedCells(const Row& row, const std::vector<std::string>& folded)
{
  const std::set<std::string_view> known(folded.begin(), folded.end());
  std::vector<std::string_view> shared;
  std::copy_if(row.Cells.begin(), row.Cells.end(), std::back_inserter(shared),
    [&](std::string_view cell) { return !cell.empty() && known.count(Fold(cell)) > 0; });
  return shared;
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
    const bool afterBlankLine = rows[i].Line.Number + 1 < rows[i + 1].Line.Number;
    if (header &&
      (HasDate(rows[i]) || (afterBlankLine && std::get<1>(best) > 0) ||
        (rows[i].Kinds.empty() && NamesTime(*header) && std::get<1>(best) > 3)))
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

void AddCells(Rows::const_iterator first, Rows::const_iterator end, std::vector<Column>& columns)
{
  std::vector<std::array<int, 5>> counts;
  for (; first != end; ++first)
  {
    const Row& row = *first;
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

void AddHeaders(const Row* header, char separator, std::vector<Column>& columns)
{
  auto headers = header ? header->Cells : std::vector<std::string_view>();
  if (separator == ' ' && headers.size() > columns.size())
  {
    const auto phrases = SplitAtGaps(header->Line.Text.substr(header->Line.IsComment() ? 2 : 0));
    headers = phrases.size() == columns.size() ? phrases : headers;
  }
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
    // "Result_Characteristic" holds no results.
    if (columns[i].Role == Role::Value && columns[i].Kind == CellKind::Text &&
      RoleOf(Words(headers[i]).back()) == Role::Quantity)
    {
      columns[i].Role = Role::Quantity;
    }
  }
}

/// The unit of a time or duration may stand in a row below its header.
void AddTimeUnits(const Row& row, std::vector<Column>& columns)
{
  for (std::size_t i = 0; i < columns.size() && row.Cells.size() <= columns.size(); ++i)
  {
    Column& column = columns[i];
    if (row.Kind(i) == CellKind::Text && column.Kind == CellKind::Number &&
      (column.Role == Role::Time || HasWord(column.Header, "duration")) &&
      Words(row.Cells[i]).size() == 1 && FindTimeUnit(column.Header).empty())
    {
      const std::string unit = FindTimeUnit(row.Cells[i]);
      column.Header += unit.empty() ? "" : " (" + unit + ")";
    }
  }
}

/// Describes the table under `header`, which may be null, from the rows up to the next header.
TableHead Describe(const TextSource& source, const Rows& rows, const Row* header, std::size_t first)
{
  TableHead head;
  head.Source = source;
  head.HasHeader = header != nullptr;
  head.LastHeadLine = header ? header->Line.Number : rows[first].Line.Number - 1;
  head.FirstDataLine = rows[first].Line.Number;
  const auto data = rows.begin() + first;
  for (const Row* row = header; row && row < &*data; ++row)
  {
    head.HeadRows.push_back(Folded(*row));
  }
  const auto end =
    std::find_if(data, rows.end(), [&](const Row& row) { return head.IsOtherHeader(row); });
  AddCells(data, end, head.Columns);
  if (head.Columns.empty())
  {
    throw Error(NoData);
  }
  AddHeaders(header, source.Separator, head.Columns);
  if (header && header + 1 < &*data)
  {
    AddTimeUnits(header[1], head.Columns);
  }
  return head;
}

} // namespace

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
  const std::string digits(Trim(name));
  if (IsWhole(digits) && digits[0] != '0' && digits.size() < 8 &&
    std::stoi(digits) <= this->Width())
  {
    return std::stoi(digits) - 1;
  }
  const auto starts = [](std::vector<std::string> words, const std::vector<std::string>& start)
  {
    words.resize(start.size());
    return words == start;
  };
  for (int i = 0; i < this->Width(); ++i)
  {
    const auto words = Words(headers[i]);
    const bool fits =
      starts(words, wanted) || starts(WithoutSeriesNumber(words), WithoutSeriesNumber(wanted));
    // A column of flags is named after the one that it qualifies.
    if (fits && found >= 0 && headers[i] != headers[found] &&
      (this->Columns[i].Kind == CellKind::Number || !starts(words, Words(headers[found]))))
    {
      throw Error('"' + name, "\" could mean ", ListOf({ headers[found], headers[i] }),
        ". Give the whole header.");
    }
    found = fits && found < 0 ? i : found;
  }
  return found;
}

bool TableHead::IsHeadRow(const Row& row) const
{
  return std::count(this->HeadRows.begin(), this->HeadRows.end(), Folded(row)) > 0;
}

bool TableHead::IsOtherHeader(const Row& row) const
{
  if (this->HeadRows.empty() || row.Cells.size() < 2 || HasDate(row) ||
    row.Count(CellKind::Clock) > 0 || (!row.Line.IsComment() && row.Count(CellKind::Text) == 0))
  {
    return false;
  }
  // Sites may be named by numbers in a header, and "X" or "East" in a row of positions.
  const auto isKey = [&](std::string_view cell)
  {
    const Role role = RoleOf(cell);
    return role == Role::Time || role == Role::Date ||
      ((role == Role::X || role == Role::Longitude) && row.Count(CellKind::Number) == 0);
  };
  if (std::none_of(row.Cells.begin(), row.Cells.end(), isKey) || this->IsHeadRow(row))
  {
    return false;
  }
  const auto shared = SharedCells(row, this->HeadRows[0]);
  const bool sharesKey = std::any_of(shared.begin(), shared.end(), isKey);
  const bool asWide = row.Cells.size() == this->HeadRows[0].size();
  return row.Line.IsComment()
    ? sharesKey && 2 * shared.size() > row.Cells.size()
    : sharesKey || (asWide && row.Count(CellKind::Text) == row.Cells.size());
}

std::vector<std::string> TableHead::Headers() const
{
  std::vector<std::string> headers(this->Columns.size());
  std::transform(this->Columns.begin(), this->Columns.end(), headers.begin(),
    [](const Column& column) { return column.Header; });
  return headers;
}

TableHead ReadHead(
  const TextSource& source, const ReadOptions& options, TableUse use, const NameIndex& names)
{
  const Sample sample(source, MostCells(options));
  const Rows& rows = sample.Rows;
  std::size_t first = FindFirstDataRow(rows, use);
  const Row* header = first < rows.size() ? FindHeader(rows, first, names) : nullptr;
  first += header && header == &rows[first] ? 1 : 0;
  if (first == rows.size())
  {
    throw Error(NoData);
  }
  // A shorter table above, with the same columns in another order, is no note.
  const auto headers =
    header && use == TableUse::Series ? Folded(*header) : std::vector<std::string>();
  for (const Row* row = rows.data(); !headers.empty() && row < header; ++row)
  {
    if (!row->Kinds.empty() && !HasDate(*row) && NamesTime(*row) &&
      2 * SharedCells(*row, headers).size() > headers.size())
    {
      if (auto head = ReadLaterHead(sample.Source, row->Line, options))
      {
        return std::move(*head);
      }
    }
  }
  return Describe(sample.Source, rows, header, first);
}

std::optional<TableHead> ReadLaterHead(TextSource source, Line header, const ReadOptions& options)
{
  for (;;)
  {
    source.Offset = header.Offset;
    source.FirstLine = header.Number;
    const Sample sample(source, MostCells(options));
    const Rows& rows = sample.Rows;
    if (rows.empty())
    {
      return {};
    }
    TableHead bare;
    bare.HeadRows = { Folded(rows[0]) };
    // The row right below may be one of units.
    const auto end = std::find_if(rows.begin() + std::min<std::size_t>(2, rows.size()), rows.end(),
      [&](const Row& row) { return bare.IsOtherHeader(row); });
    const Rows body(rows.begin() + 1, end);
    if (const std::size_t first = FindFirstDataRow(body, TableUse::Series); first < body.size())
    {
      return Describe(source, rows, rows.data(), first + 1);
    }
    if (end == rows.end())
    {
      return {};
    }
    header = end->Line;
  }
}

} // namespace multiscale
