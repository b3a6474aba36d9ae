// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Layout.h"

#include "Filters/Tables/Sites/SiteTable.h"
#include "Filters/Tables/Text/TimeColumns.h"

#include <algorithm>

namespace multiscale
{
namespace
{

class LayoutFinder
{
public:
  LayoutFinder(const TableHead& head, const Catalogue& catalogue, const ReadOptions& options,
    ReadReport& report)
    : Head(head)
    , Known(catalogue)
    , Options(options)
    , Report(report)
    , Taken(head.Width())
  {
  }

  Layout Find()
  {
    this->Result.Times = FindTimeColumns(this->Head, this->Options, this->Known.Index);
    this->Take(this->Result.Times);
    this->Result.Quantity = this->Options.Quantity;
    const int named = this->CountSiteHeaders();
    const int site = FindSiteColumn(this->Head, this->Known);
    const std::string stem = CleanText(this->Head.Path.stem().string());
    const bool siteListed = site >= 0 && this->HasListedSite(site);
    if (named > (siteListed ? 1 : 0))
    {
      this->TakeWide();
    }
    else if (site >= 0 && !this->Taken[site] && (siteListed || this->Known.Index.Find(stem) < 0))
    {
      this->Report.Add(ReadReport::Note, "Layout", "long, with the sites in " + this->Quoted(site));
      this->Taken[this->Result.Site = site] = true;
      this->Result.Value = this->TakeValue();
    }
    else if (this->Known.SiteCount == 0 || this->Known.Index.Find(stem) >= 0)
    {
      this->Report.Add(ReadReport::Note, "Layout", "one file per site");
      this->AddSeries(this->TakeValue(), stem);
    }
    else
    {
      throw Error("No site of the sites table (", ListOf(this->Known.Names), ") heads a column (",
        ListOf(this->Head.Headers()), "), fills one or is the file's name. Make the names agree.");
    }
    this->TakeLabels();
    return std::move(this->Result);
  }

private:
  std::string Quoted(int column) const { return '"' + this->Head.Columns[column].Header + '"'; }

  void Take(const std::vector<int>& columns)
  {
    for (const int column : columns)
    {
      if (column >= 0)
      {
        this->Taken[column] = true;
      }
    }
  }

  void AddSeries(int column, const std::string& name)
  {
    this->Result.Series.push_back(column);
    this->Result.Names.push_back(name);
    this->Take({ column });
  }

  /// The catalogue's series that a free column's header names, or -1.
  int SeriesOf(int column) const
  {
    const Column& found = this->Head.Columns[column];
    return found.HasHeader && !this->Taken[column] ? this->Known.Index.FindHeader(found.Header)
                                                   : -1;
  }

  int CountSiteHeaders() const
  {
    int count = 0;
    for (int i = 0; i < this->Head.Width(); ++i)
    {
      count += this->Known.IsSite(this->SeriesOf(i));
    }
    return count;
  }

  bool HasListedSite(int column) const
  {
    const auto& cells = this->Head.Columns[column].Cells;
    return std::any_of(cells.begin(), cells.end(),
      [&](const std::string& cell) { return this->Known.Index.Find(cell) >= 0; });
  }

  /// The free columns that could hold measurements.
  std::vector<int> Measured() const
  {
    std::vector<int> columns;
    for (int i = 0; i < this->Head.Width(); ++i)
    {
      const Column& column = this->Head.Columns[i];
      const bool counts =
        (column.Role == Role::Counter && column.HasNoFractions()) || (i == 0 && !column.HasHeader);
      if (!this->Taken[i] && column.Kind == CellKind::Number && !counts &&
        column.Role != Role::Date && Fold(column.Header) != "step")
      {
        columns.push_back(i);
      }
    }
    return columns;
  }

  std::vector<std::string> Headers(const std::vector<int>& columns) const
  {
    std::vector<std::string> headers(columns.size());
    std::transform(columns.begin(), columns.end(), headers.begin(),
      [&](int column) { return this->Head.Columns[column].Header; });
    return headers;
  }

  void TakeWide()
  {
    this->Report.Add(ReadReport::Note, "Layout", "wide");
    std::vector<int> columns(this->Known.Names.size(), -1);
    std::size_t count = 0;
    for (int i = 0; i < this->Head.Width(); ++i)
    {
      if (const int series = this->SeriesOf(i); series >= 0)
      {
        if (columns[series] >= 0)
        {
          throw Error("Columns ", columns[series] + 1, " and ", i + 1, " are both for \"",
            this->Known.Names[series], "\". Rename or remove one.");
        }
        columns[series] = i;
        ++count;
      }
    }
    // A table that has most series is read straight into the record's shape.
    for (std::size_t series = 0; series < columns.size(); ++series)
    {
      if (columns[series] >= 0 || 2 * count > columns.size())
      {
        this->AddSeries(columns[series], this->Known.Names[series]);
      }
    }
    if (const auto others = this->Headers(this->Measured()); !others.empty())
    {
      std::for_each(others.begin(), others.end(), SiteName);
      this->Report.Add(ReadReport::Warning, "Columns left out, with no position in the sites table",
        ListOf(others));
    }
  }

  int TakeValue()
  {
    for (int i = 0; i < this->Head.Width(); ++i)
    {
      if (const int series = this->SeriesOf(i); series >= this->Known.SiteCount)
      {
        this->AddSeries(i, this->Known.Names[series]);
      }
    }
    if (this->Result.Site < 0 && !this->Result.Names.empty() &&
      this->Known.Index.Find(this->Head.Path.stem().string()) >= this->Known.SiteCount)
    {
      return -1; // The file of a forcing series, whose column has that name too.
    }
    if (const CoordinateColumns coordinates(this->Head); coordinates.Found())
    {
      this->Take(coordinates.Columns);
    }
    int value = this->Options.ValueColumn.empty() ? -1 : this->Head.Find(this->Options.ValueColumn);
    if (value < 0 || this->Taken[value])
    {
      value = this->ChooseValue();
    }
    this->Report.Add(ReadReport::Note, "Values", "column " + this->Quoted(value));
    this->Taken[value] = true;
    return value;
  }

  int ChooseValue()
  {
    this->Result.Quantity =
      this->Options.Quantity.empty() ? this->Options.ValueColumn : this->Options.Quantity;
    std::vector<int> columns = this->Measured();
    std::vector<int> named;
    std::copy_if(columns.begin(), columns.end(), std::back_inserter(named),
      [&](int column) { return this->Head.Columns[column].Role == Role::Value; });
    if (columns.size() == 1 || named.size() == 1)
    {
      return columns.size() == 1 ? columns[0] : named[0];
    }
    // The first rows may all be gaps.
    const bool noneFilled = columns.empty();
    for (int i = 0; i < this->Head.Width() && noneFilled; ++i)
    {
      if (!this->Taken[i] && this->Head.Columns[i].HasHeader &&
        this->Head.Columns[i].Kind == CellKind::Blank)
      {
        columns.push_back(i);
      }
    }
    if (columns.size() == 1)
    {
      return columns[0];
    }
    throw Error(this->Known.SiteCount == 0
        ? "If the columns are sites, set SitesFile to a table of their positions. Otherwise s"
        : "It is ambiguous which column holds the values. S",
      "et ValueColumn to one of ",
      ListOf(columns.empty() ? this->Head.Headers() : this->Headers(columns)), ".");
  }

  void TakeLabels()
  {
    for (int i = 0; i < this->Head.Width(); ++i)
    {
      const Column& column = this->Head.Columns[i];
      const bool isCode =
        this->Result.Site >= 0 && 4 * column.CountDistinct() <= column.Cells.size();
      if (!this->Taken[i] && (column.HasHeader || !this->Head.HasHeader) &&
        (column.Kind == CellKind::Text || column.Role == Role::Quantity ||
          (column.Kind == CellKind::Number && isCode)))
      {
        this->Result.Labels.push_back(i);
      }
    }
  }

  const TableHead& Head;
  const Catalogue& Known;
  const ReadOptions& Options;
  ReadReport& Report;
  std::vector<bool> Taken;
  Layout Result;
};

} // namespace

Catalogue::Catalogue(std::vector<std::string> sites, const std::vector<std::string>& forcing)
  : Names(std::move(sites))
  , SiteCount(static_cast<int>(this->Names.size()))
  , Index(this->Names)
{
  for (const std::string& name : forcing)
  {
    if (this->Index.Find(name) < 0)
    {
      this->Names.push_back(CleanText(name));
      this->Index = NameIndex(this->Names);
    }
  }
}

int FindSiteColumn(const TableHead& head, const Catalogue& catalogue)
{
  int best = -1;
  std::tuple<bool, std::size_t, bool, bool> bestRank;
  for (int i = 0; i < head.Width(); ++i)
  {
    const Column& column = head.Columns[i];
    const bool isText = column.Kind == CellKind::Text;
    // A logger's channel, such as "Sensor depth", has fractions. A site's number has none.
    const bool areNames = isText || column.HasNoFractions();
    const bool named = column.Role == Role::Site && column.Kind != CellKind::Blank && areNames &&
      catalogue.Index.FindHeader(column.Header) < 0;
    const std::size_t listed = std::count_if(column.Cells.begin(), column.Cells.end(),
      [&](const std::string& cell)
      { return (areNames || column.Role == Role::Site) && catalogue.Index.Find(cell) >= 0; });
    // Numbers may equal the sites' names by chance, so all of them must.
    const bool fits = listed > 0 &&
      (isText || column.Role == Role::Site ||
        (column.Role == Role::Unknown && listed == column.Cells.size()));
    const bool repeats = isText || 2 * column.CountDistinct() <= column.Cells.size() + 1;
    const std::tuple rank(fits, fits ? listed : 0, named && repeats, named && isText);
    if (rank > bestRank)
    {
      best = i;
      bestRank = rank;
    }
  }
  return best;
}

Layout FindLayout(
  const TableHead& head, const Catalogue& catalogue, const ReadOptions& options, ReadReport& report)
{
  return LayoutFinder(head, catalogue, options, report).Find();
}

} // namespace multiscale
