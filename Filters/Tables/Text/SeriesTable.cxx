// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/SeriesTable.h"

#include "Filters/Tables/Sites/SitesFile.h"
#include "Filters/Tables/Text/Times.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace multiscale
{
namespace
{

using RowGroups = std::vector<std::vector<int>>;

/// Per site, its rows in the order of their times.
RowGroups GroupRows(const TextColumn* sites, const std::vector<double>& times)
{
  RowGroups groups(sites ? sites->Texts.size() : 1);
  for (int row = 0; row < static_cast<int>(times.size()); ++row)
  {
    groups[sites ? sites->Codes[row] : 0].push_back(row);
  }
  const auto earlier = [&](int a, int b) { return times[a] < times[b]; };
  for (auto& rows : groups)
  {
    if (!std::is_sorted(rows.begin(), rows.end(), earlier))
    {
      std::stable_sort(rows.begin(), rows.end(), earlier);
    }
  }
  return groups;
}

/// The different texts of some rows, whatever their letter case.
std::vector<std::string> TextsOf(const TextColumn& column, const std::vector<int>& rows)
{
  std::set<int> codes;
  for (const int row : rows)
  {
    codes.insert(column.Codes[row]);
  }
  std::set<std::string> folded{ "" };
  std::vector<std::string> texts;
  for (const int code : codes)
  {
    if (folded.insert(Fold(column.Texts[code])).second)
    {
      texts.push_back(CleanText(column.Texts[code]));
    }
  }
  return texts;
}

/// Whether many rows share site and time with another and differ from it in this column.
bool TellsRowsApart(
  const TextColumn& label, const RowGroups& groups, const std::vector<double>& times)
{
  std::size_t count = 0;
  for (const auto& rows : groups)
  {
    for (std::size_t i = 1; i < rows.size(); ++i)
    {
      count +=
        times[rows[i]] == times[rows[i - 1]] && label.Codes[rows[i]] != label.Codes[rows[i - 1]];
    }
  }
  return 5 * count > times.size() && 3 * label.Texts.size() <= times.size();
}

/// Of several columns of units, that of the values is the next after them.
int FindUnitColumn(const TableHead& head, const Layout& layout)
{
  std::vector<int> units;
  for (int i = 0; i < head.Width(); ++i)
  {
    units.resize(units.size() + (head.Columns[i].Role == Role::Unit ? 1 : 0), i);
  }
  const auto next = std::upper_bound(units.begin(), units.end(), layout.Value);
  return units.empty() ? -1 : next == units.end() ? units.back() : *next;
}

/// Different quantities or units must never end up in one series.
void RequireOneQuantity(const TableHead& head, const TableBody& body, const Layout& layout,
  const RowGroups& groups, const std::vector<double>& times)
{
  std::vector<int> labels = layout.Labels;
  const int unit = FindUnitColumn(head, layout);
  const std::string cure = layout.Quantity.empty() ? "Set Quantity (or ValueColumn) to one of "
                                                   : "Add to Quantity a semicolon and one of ";
  std::vector<int> all(labels.empty() ? 0 : times.size());
  std::iota(all.begin(), all.end(), 0);
  const auto rank = [&](int column)
  {
    return std::pair(
      head.Columns[column].Role != Role::Quantity, head.Columns[column].Role == Role::Unit);
  };
  std::stable_sort(labels.begin(), labels.end(), [&](int a, int b) { return rank(a) < rank(b); });
  for (const int i : labels)
  {
    const Column& column = head.Columns[i];
    const TextColumn& label = body.Texts.at(i);
    for (std::size_t site = 0; i == unit && site < groups.size(); ++site)
    {
      if (const auto units = TextsOf(label, groups[site]); units.size() > 1)
      {
        throw Error("Column \"", column.Header, "\" gives one site the units ", ListOf(units),
          ". Convert its values to one. Or: ", cure, "them.");
      }
    }
    if (label.Texts.size() > 1 &&
      (column.Role == Role::Quantity || TellsRowsApart(label, groups, times)))
    {
      if (const auto quantities = TextsOf(label, all); quantities.size() > 1)
      {
        throw Error("It is ambiguous which rows to read: column \"", column.Header,
          "\" tells several quantities apart. ", cure, ListOf(quantities), ".");
      }
    }
  }
}

void AddLongSeries(const TableBody& body, const Layout& layout, const RowGroups& groups,
  const std::vector<double>& times, SeriesFile& file)
{
  const Index value = layout.Series.size();
  for (std::size_t site = 0; site < groups.size(); ++site)
  {
    const auto& rows = groups[site];
    SeriesBlock& block = file.Blocks.emplace_back();
    block.Names = { SiteName(body.Texts.at(layout.Site).Texts[site]) };
    block.Values = body.Numbers.col(value)(rows);
    block.Times.reserve(rows.size());
    for (const int row : rows)
    {
      block.Times.push_back(times[row]);
    }
  }
}

/// The last three columns of the numbers are the coordinates.
void AddPositions(const TableBody& body, const RowGroups& groups,
  const CoordinateColumns& coordinates, SeriesFile& file)
{
  file.Sites.Geographic = coordinates.Geographic;
  const auto positions = body.Numbers.rightCols<3>();
  for (std::size_t site = 0; site < groups.size(); ++site)
  {
    for (const int row : groups[site])
    {
      file.Sites.Add(file.Blocks[site].Names.back(),
        { positions(row, 0), positions(row, 1), positions(row, 2) });
    }
  }
}

ColumnChoice ChooseColumns(const Layout& layout)
{
  ColumnChoice choice{ layout.Times.Parts[0], layout.Times.All(), layout.Series, layout.Quantity };
  choice.MayEnd = true;
  choice.Texts.insert(choice.Texts.end(), layout.Labels.begin(), layout.Labels.end());
  if (layout.Site >= 0)
  {
    choice.Texts.push_back(layout.Site);
    choice.Numbers.push_back(layout.Value);
  }
  return choice;
}

/// Sets `end` to the header of the next table.
SeriesFile ReadTable(const TableHead& head, const Catalogue& catalogue, const ReadOptions& options,
  const ReadProgress& progress, std::optional<Line>& end)
{
  SeriesFile file;
  const TextSource& source = head.Source;
  file.Place = source.Place() + (source.Offset > 0 ? Text(", line ", source.FirstLine) : "");
  file.Sheet = source.Sheet;
  const Layout layout = FindLayout(head, catalogue, options, file.Report);
  // A file of its own for rain is rightly named otherwise.
  if (layout.Value >= 0 && head.Columns[layout.Value].HasHeader &&
    (layout.Site >= 0 || catalogue.IsSite(catalogue.Index.Find(layout.Names.back()))))
  {
    file.ValueName = head.Columns[layout.Value].Header;
    file.OtherNames = layout.OtherNumbers;
  }
  ColumnChoice choice = ChooseColumns(layout);
  const bool unlisted = catalogue.SiteCount == 0;
  const bool carriesPositions = unlisted && CoordinateColumns(head).Found();
  if (carriesPositions)
  {
    const std::vector<int> columns = CoordinateColumns(head).Columns;
    choice.Numbers.insert(choice.Numbers.end(), columns.begin(), columns.end());
  }
  else if (unlisted && layout.Site >= 0 && head.Columns[layout.Site].CountDistinct() > 1)
  {
    throw Error("The sites have no positions. Set SitesFile to a table of site, x and y.");
  }

  TableBody body = ReadBody(head, choice, options, file.Report, progress);
  end = body.End;
  if (body.Numbers.rows() == 0 && !layout.Quantity.empty())
  {
    throw NoSeries("No column and no quantity is called \"", layout.Quantity,
      "\". Check ValueColumn "
      "and Quantity. The columns are ",
      ListOf(head.Headers()), ".");
  }
  if (carriesPositions && layout.Site >= 0)
  {
    RequireFewSites(body.Texts.at(layout.Site).Texts.size());
  }
  TimeAxis axis = ReadTimes(head, body, layout.Times, options.TimeFormat, file.Report);
  file.Base = axis.Base;
  const RowGroups groups =
    GroupRows(layout.Site < 0 ? nullptr : &body.Texts.at(layout.Site), axis.Times);
  RequireOneQuantity(head, body, layout, groups, axis.Times);

  if (layout.Site >= 0)
  {
    AddLongSeries(body, layout, groups, axis.Times, file);
  }
  file.Blocks.push_back({ std::move(axis.Times), layout.Names, {} });
  if (carriesPositions)
  {
    AddPositions(body, groups, CoordinateColumns(head), file);
  }
  body.Numbers.conservativeResize(Eigen::NoChange, layout.Series.size());
  file.Blocks.back().Values = std::move(body.Numbers);
  if (layout.Series.empty())
  {
    file.Blocks.pop_back();
  }
  return file;
}

/// The header of the next table, without reading this one's values.
std::optional<Line> FindEnd(const TableHead& head, const ReadOptions& options)
{
  ColumnChoice choice{ FindTimeColumns(head, options, NameIndex()).Parts[0], {}, {}, "" };
  choice.MayEnd = true;
  ReadReport ignored;
  return ReadBody(head, choice, options, ignored).End;
}

} // namespace

std::vector<SeriesFile> ReadSeriesTables(const TextSource& source, const Catalogue& catalogue,
  const ReadOptions& options, const ReadProgress& progress)
{
  std::vector<SeriesFile> tables;
  std::vector<std::string> leftOut;
  std::string reason;
  const double size = source.Text ? source.Text->size() : std::filesystem::file_size(source.Path);
  std::optional head = ReadHead(source, options, TableUse::Series, catalogue.Index);
  while (head)
  {
    const double done = head->Source.Offset / size;
    std::optional<Line> end;
    try
    {
      tables.push_back(ReadTable(
        *head, catalogue, options, [&](double part) { progress(done + part * (1 - done)); }, end));
    }
    catch (const NoSeries& error)
    {
      reason = reason.empty() ? error.what() : reason;
      leftOut.push_back(Text("line ", head->LastHeadLine));
      end = FindEnd(*head, options);
    }
    head = end ? ReadLaterHead(head->Source, *end, options) : std::nullopt;
  }
  if (tables.empty())
  {
    throw NoSeries(reason);
  }
  if (!leftOut.empty())
  {
    tables[0].Report.Add(ReadReport::Warning, "Tables left out of " + source.Place(),
      Text(ListOf(leftOut), ". ", reason));
  }
  return tables;
}

} // namespace multiscale
