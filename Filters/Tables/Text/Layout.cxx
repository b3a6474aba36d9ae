// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Layout.h"

#include "Filters/Tables/Sites/SitesFile.h"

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
    this->Take(this->Result.Times.All());
    this->Result.Quantity = this->Options.Quantity;
    const int named = this->CountSiteHeaders();
    const int site = FindSiteColumn(this->Head, this->Known);
    const bool siteListed = site >= 0 && this->HasListedSite(site);
    if (named > (siteListed ? 1 : 0))
    {
      this->TakeWide();
    }
    else if (site >= 0 && !this->Taken[site] && (siteListed || !this->IsNamedAfterSite(site)))
    {
      this->Report.Add(ReadReport::Note, "Layout", "long, with the sites in " + this->Quoted(site));
      this->Taken[this->Result.Site = site] = true;
      this->Result.Value = this->TakeValue();
    }
    else if (const int series = this->SeriesOfFile(); this->Known.SiteCount == 0 || series >= 0)
    {
      this->Report.Add(ReadReport::Note, "Layout", "one file per site");
      this->Result.Value = this->TakeValue();
      this->AddSeries(
        this->Result.Value, series >= 0 ? this->Known.Names[series] : this->Head.Source.Name());
    }
    else
    {
      throw NoSeries("No site of the sites table (", ListOf(this->Known.Names),
        ") heads a column (", ListOf(this->Head.Headers()),
        "), fills one or is in the file's name. Make the names agree.");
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

  /// The catalogue's series that the sheet or else the file is named after, or -1.
  int SeriesOfFile() const
  {
    const TextSource& source = this->Head.Source;
    const int series = this->Known.FindInFileName(source.Name());
    return series >= 0 ? series
                       : this->Known.FindInFileName(CleanText(source.Path.stem().string()));
  }

  /// Whether the file's name counts for more than a column of names that are not listed. A part
  /// of it does only if the column holds something else, such as the logger's number.
  bool IsNamedAfterSite(int column) const
  {
    const Column& names = this->Head.Columns[column];
    return this->Known.Index.Find(this->Head.Source.Name()) >= 0 ||
      (names.CountDistinct() == 1 && this->Head.Source.Offset == 0 && this->SeriesOfFile() >= 0);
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
      this->SeriesOfFile() >= this->Known.SiteCount)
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
    this->Result.OtherNumbers = this->Headers(this->Measured());
    return value;
  }

  /// The only free column whose header says "value" and nothing else, unlike "Limit value". Or -1.
  int FindPlainValue() const
  {
    const auto saysValue = [](const std::string& word)
    { return word == "measure" || RoleOf(word) == Role::Value; };
    std::vector<int> plain;
    for (int i = 0; i < this->Head.Width(); ++i)
    {
      const Column& column = this->Head.Columns[i];
      const auto words = Words(WithoutUnit(column.Header));
      if (!this->Taken[i] && column.Role == Role::Value &&
        (column.Kind == CellKind::Number || column.Kind == CellKind::Blank) &&
        std::all_of(words.begin(), words.end(), saysValue))
      {
        plain.push_back(i);
      }
    }
    return plain.size() == 1 ? plain[0] : -1;
  }

  int ChooseValue()
  {
    this->Result.Quantity =
      this->Options.Quantity.empty() ? this->Options.ValueColumn : this->Options.Quantity;
    std::vector<int> columns = this->Measured();
    std::vector<int> named;
    std::copy_if(columns.begin(), columns.end(), std::back_inserter(named),
      [&](int column) { return this->Head.Columns[column].Role == Role::Value; });
    if (const int plain = this->FindPlainValue(); plain >= 0 && columns.size() > 1)
    {
      return plain;
    }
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
    if (!this->Options.ValueColumn.empty() || columns.empty())
    {
      throw NoSeries(this->Options.ValueColumn.empty()
          ? "No column holds values"
          : "No column of values is called \"" + this->Options.ValueColumn + '"',
        ". Set ValueColumn to one of ",
        ListOf(columns.empty() ? this->Head.Headers() : this->Headers(columns)), ".");
    }
    throw Error(this->Known.SiteCount == 0
        ? "If the columns are sites, set SitesFile to a table of their positions. Otherwise s"
        : "It is ambiguous which column holds the values. S",
      "et ValueColumn to one of ", ListOf(this->Headers(columns)), ".");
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

int FindSiteColumn(const TableHead& head, const Catalogue& catalogue)
{
  int best = -1;
  std::tuple<bool, std::size_t, bool, bool, bool> bestRank;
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
    const std::tuple rank(fits, fits ? listed : 0, named && repeats, named && isText,
      named && SpeaksOfSites(column.Header));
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
