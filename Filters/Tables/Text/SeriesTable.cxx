// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/SeriesTable.h"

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

/// Different quantities or units must never end up in one series.
void RequireOneQuantity(const TableHead& head, const TableBody& body, std::vector<int> labels,
  const RowGroups& groups, const std::vector<double>& times)
{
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
    for (std::size_t site = 0; column.Role == Role::Unit && site < groups.size(); ++site)
    {
      if (const auto units = TextsOf(label, groups[site]); units.size() > 1)
      {
        throw Error("Column \"", column.Header, "\" gives one site the units ", ListOf(units),
          ". Convert its values to one, or set Quantity to the rows to read.");
      }
    }
    std::vector<int> all(times.size());
    std::iota(all.begin(), all.end(), 0);
    if (label.Texts.size() > 1 &&
      (column.Role == Role::Quantity || TellsRowsApart(label, groups, times)))
    {
      if (const auto quantities = TextsOf(label, all); quantities.size() > 1)
      {
        throw Error("It is ambiguous which rows to read: column \"", column.Header,
          "\" tells several quantities apart. Set Quantity (or ValueColumn) to one of ",
          ListOf(quantities), ".");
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
        { positions(row, 0), positions(row, 1),
          coordinates.Columns[2] < 0 ? 0 : positions(row, 2) });
    }
  }
}

ColumnChoice ChooseColumns(const Layout& layout)
{
  ColumnChoice choice{ layout.Times[0], layout.Times, layout.Series, layout.Quantity };
  choice.Texts.insert(choice.Texts.end(), layout.Labels.begin(), layout.Labels.end());
  if (layout.Site >= 0)
  {
    choice.Texts.push_back(layout.Site);
    choice.Numbers.push_back(layout.Value);
  }
  return choice;
}

} // namespace

SeriesFile ReadSeriesTable(const std::filesystem::path& path, const Catalogue& catalogue,
  const ReadOptions& options, const ReadProgress& progress)
{
  SeriesFile file;
  const TableHead head = ReadHead(path, options, TableUse::Series, catalogue.Index);
  const Layout layout = FindLayout(head, catalogue, options, file.Report);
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
  if (body.Numbers.rows() == 0 && !layout.Quantity.empty())
  {
    throw Error("No column and no quantity is called \"", layout.Quantity,
      "\". Check ValueColumn "
      "and Quantity. The columns are ",
      ListOf(head.Headers()), ".");
  }
  TimeAxis axis = ReadTimes(head, body, layout.Times, options.TimeFormat, file.Report);
  file.Base = axis.Base;
  const RowGroups groups =
    GroupRows(layout.Site < 0 ? nullptr : &body.Texts.at(layout.Site), axis.Times);
  RequireOneQuantity(head, body, layout.Labels, groups, axis.Times);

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

} // namespace multiscale
