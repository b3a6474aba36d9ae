// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Stations.h"

#include "Filters/Tables/InFile.h"
#include "Filters/Tables/NetCDF/NetCDFSeries.h"
#include "Filters/Tables/Regrid.h"
#include "Filters/Tables/Text/Numbers.h"
#include "Filters/Tables/Text/SeriesTable.h"
#include "Filters/Tables/Text/TimeColumns.h"
#include "Solver/Parallel/Parallel.h"

#include <algorithm>
#include <atomic>

namespace multiscale
{
namespace
{

using Path = std::filesystem::path;

/// The texts that could be names of sites: stems, and the first file's headers and labels.
NameIndex SeenNames(
  const std::vector<Path>& files, const TableHead& head, const std::vector<SeriesFile>& read)
{
  std::vector<std::string> names;
  for (const Column& column : head.Columns)
  {
    names.push_back(column.Header);
    names.emplace_back(WithoutUnit(column.Header));
    const bool areCodes = column.HasNoFractions() && column.Kind == CellKind::Number &&
      2 * column.CountDistinct() <= column.Cells.size();
    if (column.Kind == CellKind::Text || column.Role == Role::Site || areCodes)
    {
      std::transform(
        column.Cells.begin(), column.Cells.end(), std::back_inserter(names), CleanText);
    }
  }
  for (std::size_t i = 0; i < files.size(); ++i)
  {
    names.push_back(CleanText(files[i].stem().string()));
    for (const SeriesBlock& block : read[i].Blocks)
    {
      names.insert(names.end(), block.Names.begin(), block.Names.end());
    }
  }
  return NameIndex(names);
}

/// Headers such as North and East could also be the sites of a wide table.
bool CarriesPositions(const TableHead& head)
{
  return CoordinateColumns(head).Found() && FindSiteColumn(head, Catalogue({}, {})) >= 0;
}

class StationReader
{
public:
  StationReader(std::vector<Path> files, const ReadOptions& options)
    : Paths(std::move(files))
    , Options(options)
    , Files(this->Paths.size())
  {
  }

  Stations Read(const Path& sitesFile, Monitor& monitor)
  {
    // The netCDF library is not safe on several threads, and its files need no sites table first.
    for (std::size_t i = 0; i < this->Paths.size(); ++i)
    {
      if (IsNetCDF(this->Paths[i]))
      {
        this->Files[i] =
          InFile(this->Paths[i], [&] { return ReadNetCDFSeries(this->Paths[i], this->Options); });
      }
    }
    this->ReadSites(sitesFile);
    this->ReadTables(monitor);
    if (this->Result.SitesFile.empty())
    {
      this->TakeCarriedPositions();
    }
    const Catalogue catalogue(this->Sites.Names, this->Options.ForcingColumns);
    const TimeBase base = this->CommonTimeBase();
    GriddedSeries series =
      Regrid(this->TakeBlocks(), catalogue, base, this->Options.TimeStep, this->Result.Report);
    this->SetTimes(series, base);
    this->SetForcing(series.Values, catalogue);
    this->SetSites(std::move(series.Values));
    return std::move(this->Result);
  }

private:
  void ReadSites(Path path)
  {
    const Path& first = this->Paths[0];
    const TableHead head =
      IsNetCDF(first) ? TableHead() : InFile(first, [&] { return ReadHead(first, this->Options); });
    const NameIndex seen = SeenNames(this->Paths, head, this->Files);
    if (path.empty() && this->Files[0].Sites.Names.empty() &&
      !InFile(first, [&] { return CarriesPositions(head); }))
    {
      path = FindSiteTable(this->Paths, this->Options, seen);
    }
    if (!path.empty())
    {
      this->Sites =
        InFile(path, [&] { return ReadSiteTable(path, this->Options, seen, this->Result.Report); });
      if (this->Sites.Names.empty())
      {
        throw Error(path.string(), ": No site has both a name and a position. Fill them in.");
      }
      this->Result.SitesFile = path;
      this->Result.Report.Add(ReadReport::Note, "Sites table", path.filename().string());
    }
  }

  void ReadTables(Monitor& monitor)
  {
    const Catalogue catalogue(this->Sites.Names, this->Options.ForcingColumns);
    const double count = this->Paths.size();
    std::atomic<int> done{ 0 };
    std::vector<std::string> failures(this->Paths.size());
    ParallelFor(this->Paths.size(),
      [&](Index i)
      {
        const Path& path = this->Paths[i];
        const auto progress = [&](double fraction) { monitor.Advance((done + fraction) / count); };
        try
        {
          if (!IsNetCDF(path))
          {
            this->Files[i] = InFile(
              path, [&] { return ReadSeriesTable(path, catalogue, this->Options, progress); });
          }
        }
        catch (const Error& error)
        {
          failures[i] = error.what(); // The first file's is reported, whichever thread is first.
        }
        ++done;
      });
    for (const std::string& failure : failures)
    {
      if (!failure.empty())
      {
        throw Error(failure);
      }
    }
  }

  void TakeCarriedPositions()
  {
    for (const SeriesFile& file : this->Files)
    {
      for (std::size_t i = 0; i < file.Sites.Names.size(); ++i)
      {
        if (!this->Sites.Names.empty() && this->Sites.Geographic != file.Sites.Geographic)
        {
          throw Error("Some files give x and y, and others longitude and latitude. Set SitesFile.");
        }
        this->Sites.Geographic = file.Sites.Geographic;
        this->Sites.Add(file.Sites.Names[i], file.Sites.Positions[i]);
      }
    }
    const auto& blocks = this->Files[0].Blocks;
    if (this->Sites.Names.empty() && this->Files.size() == 1 && blocks.size() == 1 &&
      blocks[0].Names.size() == 1)
    {
      this->Sites.Add(blocks[0].Names[0], {}); // One logger's file can still be looked at.
      this->Result.Report.Add(ReadReport::Warning, "No position",
        "the one site is put at the origin. Set SitesFile to place it.");
    }
    if (this->Sites.Names.empty())
    {
      throw Error("The sites have no positions. Set SitesFile to a table of site, x and y.");
    }
  }

  TimeBase CommonTimeBase()
  {
    TimeBase base = this->Files[0].Base;
    for (std::size_t i = 1; i < this->Files.size(); ++i)
    {
      const TimeBase& other = this->Files[i].Base;
      base.Unit = base.Unit.empty() ? other.Unit : base.Unit;
      if (other.Is != base.Is || (other.Unit != base.Unit && !other.Unit.empty()))
      {
        throw Error("The times of ", this->Paths[0].string(), " and ", this->Paths[i].string(),
          " cannot be compared. Give both as dates, with a zone or without, or as numbers in one "
          "unit.");
      }
    }
    return base;
  }

  std::vector<SeriesBlock> TakeBlocks()
  {
    std::vector<SeriesBlock> blocks;
    for (SeriesFile& file : this->Files)
    {
      this->Result.Report.Add(file.Report);
      std::move(file.Blocks.begin(), file.Blocks.end(), std::back_inserter(blocks));
    }
    std::atomic<Index> removed{ 0 };
    ParallelFor(blocks.size(), [&](Index i) { removed += RemoveSentinels(blocks[i].Values); });
    if (removed > 0)
    {
      this->Result.Report.Add(ReadReport::Note, "Codes read as missing", "such as -9999", removed);
    }
    return blocks;
  }

  void SetTimes(GriddedSeries& series, const TimeBase& base)
  {
    const TimeGrid& grid = series.Grid;
    const double origin = base.Is == TimeBase::Numbers ? 0 : grid.Start;
    Record& record = this->Result.Record;
    record.TimeUnit = series.Unit;
    record.Times = Vector::NullaryExpr(grid.Count,
      [&](Index step) { return (grid.Start - origin + step * grid.Step) / series.UnitLength; });
    record.AsSampled = std::move(series.AsSampled);
    for (Samples& samples : record.AsSampled)
    {
      for (double& time : samples.Times)
      {
        time = (time - origin) / series.UnitLength;
      }
    }
    this->Result.TimeOrigin = base.HasDates() ? base.Format(origin) : "";
    this->Result.Report.Add(ReadReport::Note, "Steps",
      Text(grid.Count, " of ", grid.Step / series.UnitLength, series.Unit.empty() ? "" : " ",
        series.Unit));
  }

  void SetForcing(const RowMatrix& values, const Catalogue& catalogue)
  {
    Record& record = this->Result.Record;
    record.Forcing.resize(values.rows(), this->Options.ForcingColumns.size());
    for (const std::string& name : this->Options.ForcingColumns)
    {
      const int series = catalogue.Index.Find(name);
      if (series < 0 || values.col(series).array().isNaN().all())
      {
        throw Error("ForcingColumns names \"", name, "\", but no series of that name has values.");
      }
      record.Forcing.col(record.ForcingNames.size()) = values.col(series);
      record.ForcingNames.push_back(catalogue.Names[series]);
    }
  }

  void SetSites(RowMatrix values)
  {
    const Index count = this->Sites.Names.size();
    values.conservativeResize(Eigen::NoChange, count);
    std::vector<Index> present(count);
    for (const auto& row : values.rowwise())
    {
      std::transform(row.data(), row.data() + count, present.begin(), present.begin(),
        [](double value, Index sum) { return sum + !std::isnan(value); });
    }
    std::vector<std::string> empty;
    Index missing = values.size();
    for (Index site = 0; site < count; ++site)
    {
      missing -= present[site];
      if (present[site] == 0)
      {
        empty.push_back(this->Sites.Names[site]);
      }
    }
    ReadReport& report = this->Result.Report;
    report.Add(ReadReport::Note, "Sites", Text(count));
    report.Add(ReadReport::Note, "Missing values", Text(missing, " of ", values.size()));
    if (!empty.empty())
    {
      report.Add(ReadReport::Warning, "Sites without values", ListOf(empty));
    }

    Record& record = this->Result.Record;
    record.Values = std::make_shared<const RowMatrix>(std::move(values));
    record.Positions = Eigen::Map<const Points>(this->Sites.Positions[0].data(), 3, count);
    record.Geographic = this->Sites.Geographic;
    record.Names = std::move(this->Sites.Names);
    this->Result.Attributes = std::move(this->Sites.Attributes);
  }

  std::vector<Path> Paths;
  const ReadOptions& Options;
  std::vector<SeriesFile> Files;
  SiteTable Sites;
  Stations Result;
};

} // namespace

Stations ReadStations(std::vector<Path> files, const Path& sitesFile, const ReadOptions& options,
  const ProgressCallback& progress)
{
  // Choosing every file of a folder takes the sites table along.
  const auto isSites = [&](const Path& path)
  {
    std::error_code ignored;
    return path.empty() ||
      (files.size() > 1 &&
        (std::filesystem::equivalent(path, sitesFile, ignored) ||
          Fold(path.stem().string()) == "sites"));
  };
  files.erase(std::remove_if(files.begin(), files.end(), isSites), files.end());
  if (files.empty())
  {
    throw Error("There is no file of series to read. Set FileName.");
  }
  if (!(options.TimeStep >= 0 && std::isfinite(options.TimeStep)))
  {
    throw Error(
      "TimeStep is ", options.TimeStep, ". It must be positive, or zero for the usual step.");
  }
  Monitor monitor(progress);
  monitor.Stage("Reading series", 1);
  return StationReader(std::move(files), options).Read(sitesFile, monitor);
}

bool LooksLikeStations(const Path& file)
{
  if (IsNetCDF(file))
  {
    return HasStationSeries(file);
  }
  try
  {
    const TableHead head = ReadHead(file, {});
    const Column& time = head.Columns[FindTimeColumns(head, {}, NameIndex())[0]];
    const bool carriesPositions = CarriesPositions(head);
    return time.Kind == CellKind::Date || time.Role == Role::Date ||
      (time.Role == Role::Time && carriesPositions) ||
      (!carriesPositions &&
        !FindSiteTable({ file }, {}, SeenNames({ file }, head, { {} })).empty());
  }
  catch (const std::exception&)
  {
    return false;
  }
}

} // namespace multiscale
