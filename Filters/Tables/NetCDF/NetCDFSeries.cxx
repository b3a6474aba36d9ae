// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/NetCDF/NetCDFSeries.h"

#include "Filters/Tables/NetCDF/NetCDFFile.h"
#include "Filters/Tables/Text/Stamps.h"
#include "Filters/Tables/TimeUnits.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

using Variable = NetCDFFile::Variable;
using Dimensions = std::vector<int>;

class StationFile
{
public:
  explicit StationFile(const std::filesystem::path& path)
    : File(path)
    , Stem(path.stem().string())
    , Variables(this->File.ListVariables())
  {
    this->Time = this->Find(
      [&](const Variable& v) { return this->IsTime(v) && this->Says(v, "units", " since "); });
    this->Time =
      this->Time ? this->Time : this->Find([&](const Variable& v) { return this->IsTime(v); });
    this->Ids =
      this->Find([&](const Variable& v) { return this->Says(v, "cf_role", "timeseries_id"); });
    this->FindCoordinates();
    this->Stations = this->Ids ? this->Ids->Dimensions
      : this->Axes[0]          ? this->Axes[0]->Dimensions
                               : this->Stations;
    this->Counts =
      this->Find([&](const Variable& v) { return this->Says(v, "sample_dimension", ""); });
    this->Indices =
      this->Find([&](const Variable& v) { return this->Says(v, "instance_dimension", ""); });
    if (!this->Time || this->Stations.size() > 1 || this->Candidates().empty())
    {
      throw Error("The file has no station series: a variable of time, and one of values by "
                  "station and time. For a grid, use ParaView's NetCDF reader and a probe.");
    }
  }

  SeriesFile Read(const ReadOptions& options) const
  {
    this->File.RequireWhole();
    SeriesFile result;
    const std::vector<std::string> names = this->ReadNames();
    this->ReadPositions(names, result.Sites);
    const RowMatrix times = this->ReadTimes(result.Base);
    const Variable& value = this->ChooseValue(options);
    result.Report.Add(ReadReport::Note, "Layout", "netCDF");
    result.Report.Add(ReadReport::Note, "Values", "variable \"" + value.Name + '"');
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

  bool Says(const Variable& variable, const char* attribute, const char* part) const
  {
    const std::string text = Fold(this->File.Attribute(variable, attribute));
    return !text.empty() && text.find(part) != std::string::npos;
  }

  bool IsTime(const Variable& v) const
  {
    const bool isBounds = this->Find(
      [&](const Variable& other) { return this->File.Attribute(other, "bounds") == v.Name; });
    return !v.IsText && !isBounds && (v.Dimensions.size() == 1 || v.Dimensions.size() == 2) &&
      (Fold(v.Name) == "time" || this->File.Attribute(v, "standard_name") == "time" ||
        this->Says(v, "axis", "t") ||
        (this->Says(v, "units", " since ") &&
          v.Name == this->File.DimensionName(v.Dimensions[0])) ||
        RoleOf(v.Name) == Role::Date);
  }

  const Variable* FindAxis(Role role, const char* standardName) const
  {
    return this->Find(
      [&](const Variable& v)
      {
        return !v.IsText && v.Dimensions.size() <= 1 &&
          (!this->Time || v.Dimensions != this->Time->Dimensions) &&
          (RoleOf(v.Name) == role || this->File.Attribute(v, "standard_name") == standardName);
      });
  }

  void FindCoordinates()
  {
    this->Axes = { this->FindAxis(Role::Longitude, "longitude"),
      this->FindAxis(Role::Latitude, "latitude"), this->FindAxis(Role::Z, "depth") };
    this->Geographic = this->Axes[0] && this->Axes[1];
    if (!this->Geographic)
    {
      this->Axes[0] = this->FindAxis(Role::X, "projection_x_coordinate");
      this->Axes[1] = this->FindAxis(Role::Y, "projection_y_coordinate");
    }
    // Without ids or positions, the stations are the other dimension of a variable over time.
    const Variable* table = this->Find(
      [&](const Variable& v)
      {
        return this->Time && !v.IsText && v.Dimensions.size() == 2 &&
          std::count(v.Dimensions.begin(), v.Dimensions.end(), this->Time->Dimensions.back()) == 1;
      });
    if (table)
    {
      this->Stations = { table->Dimensions[table->Dimensions[0] == this->Time->Dimensions.back()] };
    }
  }

  /// The variables with a value per station and time, less those that only qualify another.
  std::vector<const Variable*> Candidates() const
  {
    Dimensions wanted = this->Time->Dimensions;
    if (wanted.size() == 1 && !this->Counts && !this->Indices)
    {
      wanted.insert(wanted.end(), this->Stations.begin(), this->Stations.end());
    }
    std::vector<const Variable*> found;
    for (const Variable& v : this->Variables)
    {
      if (!v.IsText && &v != this->Time && &v != this->Indices &&
        !this->Says(v, "flag_meanings", "") &&
        std::is_permutation(v.Dimensions.begin(), v.Dimensions.end(), wanted.begin(), wanted.end()))
      {
        found.push_back(&v);
      }
    }
    return found;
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

  std::vector<std::string> ReadNames() const
  {
    const auto perStation = [&](const Variable& v) { return v.Dimensions == this->Stations; };
    const Variable* ids = this->Ids;
    ids = ids || this->Stations.empty()
      ? ids
      : this->Find([&](const Variable& v)
          { return perStation(v) && v.Name == this->File.DimensionName(this->Stations[0]); });
    ids = ids ? ids
              : this->Find(
                  [&](const Variable& v) { return perStation(v) && RoleOf(v.Name) == Role::Site; });
    std::vector<std::string> names = ids ? this->File.ReadTexts(*ids) : std::vector<std::string>();
    names.resize(this->Stations.empty() ? 1 : this->File.Length(this->Stations[0]));
    for (std::size_t i = 0; i < names.size(); ++i)
    {
      names[i] = !Trim(names[i]).empty() ? SiteName(Trim(names[i]))
        : this->Stations.empty()         ? this->Stem
                                         : Text(i);
    }
    return names;
  }

  void ReadPositions(const std::vector<std::string>& names, SiteTable& sites) const
  {
    Matrix positions = Matrix::Constant(names.size(), 3, Missing);
    positions.col(2).setZero();
    for (int axis = 0; axis < 3; ++axis)
    {
      if (const Variable* v = this->Axes[axis]; v && v->Dimensions == this->Stations)
      {
        positions.col(axis) =
          this->File.ReadNumbers(*v) * (this->Says(*v, "positive", "down") ? -1 : 1);
      }
    }
    sites.Geographic = this->Geographic;
    for (Index i = 0; i < positions.rows(); ++i)
    {
      sites.Add(names[i], { positions(i, 0), positions(i, 1), positions(i, 2) });
    }
  }

  /// Dates of another calendar than today's stay numbers, in the file's unit.
  RowMatrix ReadTimes(TimeBase& base) const
  {
    RowMatrix times = this->File.ReadNumbers(*this->Time);
    const std::string units = Fold(this->File.Attribute(*this->Time, "units"));
    const std::size_t since = std::min(units.find(" since "), units.size());
    base.Unit = FindTimeUnit(units.substr(0, since));
    const auto origin = ParseStamp(units.substr(std::min(since + 7, units.size())));
    const std::string calendar = Fold(this->File.Attribute(*this->Time, "calendar"));
    const bool usual = calendar.empty() || calendar == "standard" || calendar == "gregorian";
    if (origin && origin->Order == TimeFormat::YearFirst &&
      (calendar == "proleptic_gregorian" || (usual && origin->Parts[0] > 1582)))
    {
      const double start = ToSeconds(*origin, TimeFormat::YearFirst);
      if (std::isfinite(start + SecondsPer(base.Unit)))
      {
        times = ((times.array() * SecondsPer(base.Unit) + start) * 1000).round() / 1000;
        base = { TimeBase::UtcDates, "" };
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
    if (value.Dimensions[0] != this->Time->Dimensions[0])
    {
      values.transposeInPlace();
    }
    if (this->Time->Dimensions.size() == 1 && !this->Counts && !this->Indices)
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
  const Variable* Time = nullptr;
  const Variable* Ids = nullptr;
  const Variable* Counts = nullptr;  ///< Of a contiguous ragged array.
  const Variable* Indices = nullptr; ///< Of an indexed ragged array.
  std::array<const Variable*, 3> Axes{};
  bool Geographic = false;
  Dimensions Stations; ///< None in a file of one station.
};

} // namespace

bool IsNetCDF(const std::filesystem::path& path)
{
  const std::string extension = Fold(path.extension().string());
  return extension == ".nc" || extension == ".nc4" || extension == ".cdf";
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

SeriesFile ReadNetCDFSeries(const std::filesystem::path& path, const ReadOptions& options)
{
  return StationFile(path).Read(options);
}

} // namespace multiscale
