// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Stations.h"

#include "Filters/Tables/Agreement.h"
#include "Filters/Tables/InFile.h"
#include "Filters/Tables/NetCDF/NetCDFSeries.h"
#include "Filters/Tables/Regrid.h"
#include "Filters/Tables/Sites/SitesFile.h"
#include "Filters/Tables/Text/Numbers.h"
#include "Filters/Tables/Text/Sheets.h"
#include "Filters/Tables/Text/Workbook.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Prepare/Limits.h"

#include <algorithm>
#include <atomic>

namespace multiscale
{
namespace
{

using Path = std::filesystem::path;

/// The texts that could be names of sites: in names of files, and the first's headers and labels.
NameIndex SeenNames(const std::vector<Path>& files, const std::vector<TableHead>& heads,
  const std::vector<SeriesFile>& read)
{
  std::vector<std::string> names;
  const auto addParts = [&](const std::string& name)
  {
    const auto parts = PartsOfFileName(name);
    names.insert(names.end(), parts.begin(), parts.end());
  };
  for (const TableHead& head : heads)
  {
    addParts(head.Source.Name());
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
  }
  for (const Path& file : files)
  {
    addParts(CleanText(file.stem().string()));
  }
  for (const SeriesFile& file : read)
  {
    for (const SeriesBlock& block : file.Blocks)
    {
      names.insert(names.end(), block.Names.begin(), block.Names.end());
    }
  }
  return NameIndex(names);
}

/// Headers such as North and East could also be the sites of a wide table.
bool CarriesPositions(const std::vector<TableHead>& heads)
{
  return !heads.empty() &&
    std::all_of(heads.begin(), heads.end(),
      [](const TableHead& head)
      {
        return InFile(head.Source.Place(), [&] { return CoordinateColumns(head).Found(); }) &&
          FindSiteColumn(head, Catalogue({}, {})) >= 0;
      });
}

/// Thousands of files of one time each should not each keep the names and positions of all sites.
bool AppendTimes(SeriesFile& earlier, const SeriesFile& later)
{
  if (earlier.Blocks.size() != 1 || later.Blocks.size() != 1 || later.Blocks[0].Times.size() != 1 ||
    earlier.Base.Is != TimeBase::UtcDates || later.Base.Is != TimeBase::UtcDates ||
    earlier.ValueName != later.ValueName || earlier.Blocks[0].Names != later.Blocks[0].Names)
  {
    return false;
  }
  SeriesBlock& block = earlier.Blocks[0];
  RequireMemory(sizeof(double) * block.Values.size(), "Reading the files");
  earlier.Sites.Add(later.Sites);
  block.Times.push_back(later.Blocks[0].Times[0]);
  block.Values.conservativeResize(block.Times.size(), Eigen::NoChange);
  block.Values.bottomRows<1>() = later.Blocks[0].Values;
  return true;
}

class StationReader
{
public:
  StationReader(std::vector<Path> files, const ReadOptions& options, Monitor& monitor)
    : Paths(std::move(files))
    , Options(options)
    , Progress(monitor)
  {
  }

  Stations Read(const Path& sitesFile)
  {
    this->ReadNetCDF(sitesFile.empty());
    this->ReadSites(sitesFile);
    Catalogue catalogue(this->Sites.Names, this->Options.ForcingColumns);
    this->NameAfterFiles(catalogue);
    this->ReadTables(catalogue);
    if (!this->SitesSource)
    {
      this->TakeCarriedPositions();
      catalogue = Catalogue(this->Sites.Names, this->Options.ForcingColumns);
    }
    ReadReport& report = this->Result.Report;
    this->Sites.FillHeights(report);
    AgreeOnQuantity(this->Files, report);
    const TimeBase base = AgreeOnTimes(this->Files, report);
    GriddedSeries series =
      Regrid(this->TakeBlocks(), catalogue, base, this->Options.TimeStep, report);
    this->SetTimes(series, base);
    this->SetForcing(series.Values, catalogue);
    this->SetSites(std::move(series.Values));
    return std::move(this->Result);
  }

private:
  /// The netCDF library is not safe on several threads, and its files need no sites table first.
  void ReadNetCDF(bool positions)
  {
    for (const Path& path : this->Paths)
    {
      if (!IsNetCDF(path))
      {
        this->TextPaths.push_back(path);
        continue;
      }
      SeriesFile file =
        InFile(path.string(), [&] { return ReadNetCDFSeries(path, this->Options, positions); });
      file.Place = path.string();
      if (this->Files.empty() || !AppendTimes(this->Files.back(), file))
      {
        this->Files.push_back(std::move(file));
      }
      this->Progress.Advance(1.0 * ++this->Done / this->Paths.size());
    }
  }

  /// A netCDF file of one station without an id has given it the whole of its own name.
  void NameAfterFiles(const Catalogue& catalogue)
  {
    for (SeriesFile& file : this->Files)
    {
      const std::string stem = CleanText(Path(file.Place).stem().string());
      if (!file.Blocks.empty() && file.Blocks[0].Names == std::vector{ stem })
      {
        const int series = InFile(file.Place, [&] { return catalogue.FindInFileName(stem); });
        file.Blocks[0].Names[0] = series < 0 ? stem : catalogue.Names[series];
      }
    }
  }

  void ReadSites(const Path& path)
  {
    if (!this->TextPaths.empty())
    {
      this->FirstSheets = OpenText(this->TextPaths[0], this->Options.Encoding);
    }
    const auto heads = ReadHeads(this->FirstSheets, this->Options);
    if (path.empty() &&
      (CarriesPositions(heads) || (!this->Files.empty() && !this->Files[0].Sites.Names.empty())))
    {
      return;
    }
    const NameIndex seen = SeenNames(this->Paths, heads, this->Files);
    this->SitesSource = path.empty()
      ? FindSiteTable(this->Paths, this->FirstSheets, this->Options, seen)
      : OpenSiteTable(path, this->Options);
    if (const auto& source = this->SitesSource)
    {
      ReadReport& report = this->Result.Report;
      this->Sites = InFile(
        source->Place(), [&] { return ReadSiteTable(*source, this->Options, seen, report); });
      if (this->Sites.Names.empty())
      {
        throw Error(source->Place(), ": No site has both a name and a position. Fill them in.");
      }
      this->Result.SitesFile = source->Path;
      report.Add(ReadReport::Note, "Sites table",
        source->Path.filename().string() + (source->Sheet.empty() ? "" : ", " + source->Sheet));
    }
  }

  void ReadTables(const Catalogue& catalogue)
  {
    std::vector<std::vector<SeriesFile>> tables(this->TextPaths.size());
    std::vector<std::string> failures(tables.size());
    const auto progress = [&](double part)
    { this->Progress.Advance((this->Done + part) / this->Paths.size()); };
    ParallelFor(tables.size(),
      [&](Index i)
      {
        try
        {
          const auto sheets = i == 0 ? std::move(this->FirstSheets)
                                     : OpenText(this->TextPaths[i], this->Options.Encoding);
          tables[i] = ReadSheets(sheets, this->SitesSource, catalogue, this->Options, progress);
        }
        catch (const Error& error)
        {
          failures[i] = error.what(); // The first file's is reported, whichever thread is first.
        }
        ++this->Done;
      });
    for (std::size_t i = 0; i < tables.size(); ++i)
    {
      if (!failures[i].empty())
      {
        throw Error(failures[i]);
      }
      std::move(tables[i].begin(), tables[i].end(), std::back_inserter(this->Files));
    }
  }

  void TakeCarriedPositions()
  {
    for (const SeriesFile& file : this->Files)
    {
      this->Sites.Add(file.Sites);
    }
    RequireFewSites(this->Sites.Names.size());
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
    this->Result.Labels = std::move(this->Sites.Labels);
  }

  std::vector<Path> Paths;
  const ReadOptions& Options;
  Monitor& Progress;
  std::atomic<int> Done{ 0 }; ///< Of the files.
  std::vector<Path> TextPaths;
  std::vector<TextSource> FirstSheets; ///< Of the first of those, which is looked at twice.
  std::optional<TextSource> SitesSource;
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
        ((std::filesystem::equivalent(path, sitesFile, ignored) &&
           OpenText(path, options.Encoding).size() == 1) ||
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
  return StationReader(std::move(files), options, monitor).Read(sitesFile);
}

bool LooksLikeStations(const Path& file)
{
  if (IsNetCDF(file))
  {
    return HasStationSeries(file);
  }
  try
  {
    // ParaView has no other reader for a workbook, and unpacking one is no quick look.
    if (IsWorkbook(file))
    {
      return true;
    }
    const auto heads = ReadHeads(OpenText(file, ""), {});
    const TableHead& head = heads[0];
    const Column& time = head.Columns[FindTimeColumns(head, {}, NameIndex()).Parts[0]];
    const bool carriesPositions = CarriesPositions(heads);
    return time.Kind == CellKind::Date || time.Role == Role::Date ||
      (time.Role == Role::Time && (carriesPositions || head.Source.Indent > 0)) ||
      (!carriesPositions && FindSiteTable({ file }, {}, {}, SeenNames({ file }, heads, {})));
  }
  catch (const std::exception&)
  {
    return false;
  }
}

} // namespace multiscale
