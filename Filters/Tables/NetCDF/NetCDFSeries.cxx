// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/NetCDF/NetCDFSeries.h"

#include "Filters/Tables/Names.h"
#include "Filters/Tables/NetCDF/Coordinates.h"
#include "Filters/Tables/NetCDF/Units.h"
#include "Filters/Tables/TimeUnits.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>

namespace multiscale
{
namespace
{

using Dimensions = std::vector<int>;

/// All but the bounds of cells, which have the units of what they bound.
std::vector<Variable> WithoutBounds(std::vector<Variable> variables)
{
  std::set<std::string> bounds;
  for (const Variable& variable : variables)
  {
    bounds.insert({ variable.Attribute("bounds"), variable.Attribute("climatology") });
  }
  const auto isBounds = [&](const Variable& v) { return bounds.count(v.Name) > 0; };
  variables.erase(std::remove_if(variables.begin(), variables.end(), isBounds), variables.end());
  return variables;
}

class StationFile
{
public:
  explicit StationFile(const std::filesystem::path& path)
    : File(path)
    , Stem(CleanText(path.stem().string()))
    , Variables(WithoutBounds(this->File.ListVariables()))
    , Where(this->Variables)
    , Time(this->Where.Time)
    , Counts(this->Find([](const Variable& v) { return v.Says("sample_dimension", ""); }))
    , Indices(this->Find([](const Variable& v) { return v.Says("instance_dimension", ""); }))
    , Stations(this->FindStations())
  {
    const auto [x, y, z] = this->Where.Axes;
    const bool isGrid = x && y && x->Declared != y->Declared && !this->Stations.empty();
    if (!this->Time || this->Stations.size() > 1 || isGrid || this->Candidates().empty())
    {
      throw Error("The file has no station series: a variable of time, and one of values by "
                  "station and time. For a grid, use ParaView's NetCDF reader and a probe.");
    }
  }

  SeriesFile Read(const ReadOptions& options, bool positions) const
  {
    this->File.RequireWhole();
    const Variable& value = this->ChooseValue(options);
    const Index count = this->Stations.empty() ? 1 : this->File.Length(this->Stations[0]);
    RequireFewSites(positions && this->Where.Axes[0] ? count : 0);
    SeriesFile result;
    const std::vector<std::string> names = this->ReadNames(count);
    if (positions)
    {
      this->ReadPositions(names, result.Sites);
    }
    const RowMatrix times = this->ReadTimes(result.Base, result.Report);
    result.Report.Add(ReadReport::Note, "Layout", "netCDF");
    result.Report.Add(ReadReport::Note, "Values", "variable \"" + value.Name + '"');
    result.ValueName = value.Name;
    this->AddBlocks(value, times, names, result.Blocks);
    for (const std::string& name : options.ForcingColumns)
    {
      const Variable* forcing =
        this->Find([&](const Variable& v) { return Fold(v.Name) == Fold(name); });
      if (forcing && forcing->Dimensions == this->Time->Dimensions && times.cols() == 1)
      {
        result.Blocks.push_back({ { times.data(), times.data() + times.size() }, { name },
          this->File.ReadNumbers(*forcing) });
      }
    }
    return result;
  }

private:
  const Variable* Find(const std::function<bool(const Variable&)>& fits) const
  {
    const auto found = std::find_if(this->Variables.begin(), this->Variables.end(), fits);
    return found == this->Variables.end() ? nullptr : &*found;
  }

  Dimensions FindStations() const
  {
    for (const Variable* v : { this->Where.Ids, this->Where.Axes[0] })
    {
      if (v)
      {
        return v->Dimensions;
      }
    }
    // Without ids or positions, the stations are the other dimension of a variable over time.
    const int time = this->Time && !this->Time->Declared.empty() ? this->Time->Declared.back() : -1;
    const Variable* table = this->Find(
      [&](const Variable& v)
      {
        return !v.IsText && v.Declared.size() == 2 &&
          std::count(v.Declared.begin(), v.Declared.end(), time) == 1;
      });
    Dimensions others = table ? table->Dimensions : Dimensions();
    others.erase(std::remove(others.begin(), others.end(), time), others.end());
    return others;
  }

  bool SharesTimes() const
  {
    return this->Time->Dimensions.size() <= 1 &&
      (this->Stations.empty() || (!this->Counts && !this->Indices));
  }

  /// The variables with a value per station and time, less those that only qualify another.
  std::vector<const Variable*> Candidates() const
  {
    Dimensions wanted = this->Time->Dimensions;
    if (this->SharesTimes())
    {
      wanted.insert(wanted.end(), this->Stations.begin(), this->Stations.end());
    }
    const auto [x, y, z] = this->Where.Axes;
    const std::set<const Variable*> others{ this->Time, this->Where.Ids, this->Counts,
      this->Indices, x, y, z };
    std::vector<const Variable*> found;
    std::vector<const Variable*> overTime;
    for (const Variable& v : this->Variables)
    {
      if (!v.IsText && !v.IsDimension && !others.count(&v) && !v.Says("flag_meanings", "") &&
        (!v.Declared.empty() || v.Says("coordinates", "")) &&
        std::is_permutation(v.Dimensions.begin(), v.Dimensions.end(), wanted.begin(), wanted.end()))
      {
        found.push_back(&v);
        overTime.resize(overTime.size() + (v.RunsAlong(*this->Time) ? 1 : 0), &v);
      }
    }
    // A file of one time may leave that dimension out.
    return overTime.empty() ? found : overTime;
  }

  const Variable& ChooseValue(const ReadOptions& options) const
  {
    const auto candidates = this->Candidates();
    std::vector<std::string> names(candidates.size());
    std::transform(candidates.begin(), candidates.end(), names.begin(),
      [](const Variable* v) { return v->Name; });
    const int chosen = options.ValueColumn.empty() && names.size() == 1
      ? 0
      : NameIndex(names).Find(options.ValueColumn);
    if (chosen < 0)
    {
      throw Error(
        "It is ambiguous which variable to read. Set ValueColumn to one of ", ListOf(names), ".");
    }
    return *candidates[chosen];
  }

  std::vector<std::string> ReadNames(Index count) const
  {
    const auto perStation = [&](const Variable& v)
    { return v.Dimensions == this->Stations && !v.RunsAlong(*this->Time); };
    const Variable* ids = this->Where.Ids;
    ids = ids || this->Stations.empty()
      ? ids
      : this->Find([&](const Variable& v) { return perStation(v) && v.IsDimension; });
    ids = ids ? ids
              : this->Find(
                  [&](const Variable& v) { return perStation(v) && RoleOf(v.Name) == Role::Site; });
    std::vector<std::string> names = ids ? this->File.ReadTexts(*ids) : std::vector<std::string>();
    names.resize(count);
    for (std::size_t i = 0; i < names.size(); ++i)
    {
      names[i] = !Trim(names[i]).empty() ? SiteName(Trim(names[i]))
        : this->Stations.empty()         ? this->Stem
                                         : Text(i);
    }
    return names;
  }

  /// Lengths take the unit of x or, beside degrees, metres.
  void ReadPositions(const std::vector<std::string>& names, SiteTable& sites) const
  {
    const auto& axes = this->Where.Axes;
    const auto metres = [](const Variable* v)
    { return v ? MetresPer(v->Attribute("units")) : Missing; };
    const double unit = this->Where.Geographic ? 1 : metres(axes[0]);
    Matrix positions = Matrix::Constant(names.size(), 3, Missing);
    for (int axis = 0; axis < 3; ++axis)
    {
      if (const Variable* v = axes[axis]; v && v->Dimensions == this->Stations)
      {
        const double factor = metres(v) / unit;
        const bool down = v->Says("positive", "down") ||
          (v->Says("standard_name", "depth") && !v->Says("positive", "up"));
        positions.col(axis) =
          this->File.ReadNumbers(*v) * (std::isnan(factor) ? 1 : factor) * (down ? -1 : 1);
      }
    }
    sites.Geographic = this->Where.Geographic;
    sites.Unit = std::isnan(unit) ? 0 : unit;
    for (Index i = 0; i < positions.rows(); ++i)
    {
      sites.Add(names[i], { positions(i, 0), positions(i, 1), positions(i, 2) });
    }
  }

  /// Months, and dates of another calendar than today's, stay numbers in the file's unit.
  RowMatrix ReadTimes(TimeBase& base, ReadReport& report) const
  {
    RowMatrix times = this->File.ReadNumbers(*this->Time);
    const std::string units = this->Time->Attribute("units");
    const std::string folded = Fold(units);
    const std::size_t since = std::min(folded.find(" since "), folded.size());
    base = { TimeBase::Numbers, FindTimeUnit(folded.substr(0, since)), folded.substr(since) };
    const std::string calendar = Fold(this->Time->Attribute("calendar"));
    const bool proleptic = calendar == "proleptic_gregorian";
    if (base.Unit != "months" &&
      (proleptic || calendar.empty() || calendar == "standard" || calendar == "gregorian"))
    {
      if (ConvertToDates(units, proleptic, times))
      {
        base = { TimeBase::UtcDates, "", "" };
      }
      else if (!base.Reference.empty())
      {
        report.Add(ReadReport::Warning, "Times read as plain numbers",
          Text('"', CleanText(units), "\" is not written like \"hours since 2024-01-31 06:00\"."));
      }
    }
    return times;
  }

  /// For each number of a ragged or two-dimensional time variable, its station.
  std::vector<double> StationOfSamples(const RowMatrix& times) const
  {
    if (this->Indices)
    {
      const RowMatrix indices = this->File.ReadNumbers(*this->Indices);
      return { indices.data(), indices.data() + indices.size() };
    }
    std::vector<double> stations;
    if (this->Counts)
    {
      const RowMatrix counts = this->File.ReadNumbers(*this->Counts);
      for (Index i = 0; i < counts.size(); ++i)
      {
        const double count = counts(i) > 0 ? counts(i) : 0;
        stations.resize(std::min<double>(stations.size() + count, times.size()), i);
      }
      return stations;
    }
    const bool stationFirst = Dimensions{ this->Time->Dimensions[0] } == this->Stations;
    for (Index i = 0; i < times.size(); ++i)
    {
      stations.push_back(stationFirst ? i / times.cols() : i % times.cols());
    }
    return stations;
  }

  void AddBlocks(const Variable& value, const RowMatrix& times,
    const std::vector<std::string>& names, std::vector<SeriesBlock>& blocks) const
  {
    RowMatrix values = this->File.ReadNumbers(value);
    if (!value.Dimensions.empty() &&
      (this->Time->Dimensions.empty() || value.Dimensions[0] != this->Time->Dimensions[0]))
    {
      values.transposeInPlace();
    }
    if (this->SharesTimes())
    {
      blocks.push_back({ { times.data(), times.data() + times.size() }, names, std::move(values) });
      return;
    }
    const std::vector<double> stations = this->StationOfSamples(times);
    std::vector<std::vector<Index>> samples(names.size());
    for (Index i = 0; i < std::min<Index>(stations.size(), times.size()); ++i)
    {
      if (stations[i] >= 0 && stations[i] < names.size())
      {
        samples[static_cast<std::size_t>(stations[i])].push_back(i);
      }
    }
    for (std::size_t station = 0; station < names.size(); ++station)
    {
      const Vector own = Eigen::Map<const Vector>(times.data(), times.size())(samples[station]);
      blocks.push_back({ { own.begin(), own.end() }, { names[station] },
        Eigen::Map<const Vector>(values.data(), values.size())(samples[station]) });
    }
  }

  NetCDFFile File;
  std::string Stem;
  std::vector<Variable> Variables;
  Coordinates Where;
  const Variable* Time;
  const Variable* Counts;  ///< Of a contiguous ragged array.
  const Variable* Indices; ///< Of an indexed ragged array.
  Dimensions Stations;     ///< None in a file of one station.
};

} // namespace

bool IsNetCDF(const std::filesystem::path& path)
{
  const std::string extension = Fold(path.extension().string());
  std::string start(4, ' ');
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored))
  {
    std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  }
  return extension == ".nc" || extension == ".nc4" || extension == ".cdf" || start == "CDF\1" ||
    start == "CDF\2" || start == "CDF\5" || start == "\x89HDF";
}

bool HasStationSeries(const std::filesystem::path& path)
{
  try
  {
    const StationFile file(path);
    return true;
  }
  catch (const Error&)
  {
    return false;
  }
}

SeriesFile ReadNetCDFSeries(
  const std::filesystem::path& path, const ReadOptions& options, bool positions)
{
  return StationFile(path).Read(options, positions);
}

} // namespace multiscale
