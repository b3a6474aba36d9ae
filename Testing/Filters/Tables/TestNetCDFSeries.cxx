// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Filters/Tables/Reading.h"

#include <netcdf.h>

#include <utility>

namespace multiscale
{
namespace
{

/// Writes a file of two stations, to which a test adds times and values.
class NetCDFSeries : public testing::Test
{
protected:
  void SetUp() override { this->Create(); }

  void Create(bool withPositions = true)
  {
    nc_close(this->File);
    ASSERT_EQ(nc_create(this->Path.c_str(), NC_NETCDF4, &this->File), NC_NOERR);
    this->Station = this->Dimension("station", 2);
    const int names = this->Add("code", NC_CHAR, { this->Station, this->Dimension("length", 4) },
      {}, { { "cf_role", "timeseries_id" } });
    nc_put_var_text(this->File, names, "007\0B   ");
    if (!withPositions)
    {
      return;
    }
    this->Add("lon", NC_DOUBLE, { this->Station }, { 8, 9 });
    this->Add(
      "where", NC_FLOAT, { this->Station }, { 50, 51 }, { { "standard_name", "latitude" } });
  }

  int Dimension(const char* name, std::size_t length) const
  {
    int id = 0;
    EXPECT_EQ(nc_def_dim(this->File, name, length, &id), NC_NOERR);
    return id;
  }

  int Add(const char* name, int type, const std::vector<int>& dimensions,
    const std::vector<double>& values,
    const std::map<std::string, std::string>& attributes = {}) const
  {
    int id = 0;
    EXPECT_EQ(
      nc_def_var(this->File, name, type, dimensions.size(), dimensions.data(), &id), NC_NOERR);
    for (const auto& [key, text] : attributes)
    {
      nc_put_att_text(this->File, id, key.c_str(), text.size(), text.data());
    }
    EXPECT_EQ(
      values.empty() ? NC_NOERR : nc_put_var_double(this->File, id, values.data()), NC_NOERR);
    return id;
  }

  void AddTimes(const std::vector<int>& dimensions, const std::vector<double>& hours) const
  {
    this->Add(
      "time", NC_DOUBLE, dimensions, hours, { { "units", "hours since 2024-1-1 1:00:00 +01:00" } });
  }

  void Set(int variable, const char* attribute, double value) const
  {
    nc_put_att_double(this->File, variable, attribute, NC_DOUBLE, 1, &value);
  }

  Stations Read(const ReadOptions& options = {}, const std::filesystem::path& sites = {})
  {
    nc_close(std::exchange(this->File, -1));
    return ReadStations({ this->Path }, sites, options);
  }

  /// Adds three times and their values, and returns the variable of those.
  int AddSeries(const char* units = "hours since 2024-01-01", double step = 1,
    const char* calendar = "standard") const
  {
    const int time = this->Dimension("time", 3);
    this->Add("time", NC_DOUBLE, { time }, { 6 * step, 7 * step, 8 * step },
      { { "units", units }, { "calendar", calendar } });
    return this->Add("level", NC_FLOAT, { time, this->Station }, { 1, 4, 2, NC_FILL_FLOAT, 3, 6 });
  }

  void ExpectTheRecord()
  {
    const Stations stations = this->Read();
    ExpectValues(stations, { { 1, 4 }, { 2, Missing }, { 3, 6 } });
    EXPECT_THAT(stations.Record.Names, ElementsAre("007", "B"));
    EXPECT_THAT(stations.Record.Positions.reshaped().eval(), ElementsAre(8, 50, 0, 9, 51, 0));
    EXPECT_TRUE(stations.Record.Geographic);
    EXPECT_EQ(stations.TimeOrigin, "2024-01-01T06:00:00Z");
    EXPECT_THAT(TimesOf(stations), ElementsAre(0, 1, 2));
    EXPECT_TRUE(LooksLikeStations(this->Path));
  }

  Folder Scratch;
  std::filesystem::path Path = this->Scratch.Path / "series.nc";
  int File = -1;
  int Station = 0;
};

TEST_F(NetCDFSeries, StationByTimeAndPacked)
{
  const int time = this->Dimension("time", 3);
  this->AddTimes({ time }, { 6, 7, 8 });
  const int level = this->Add("level", NC_SHORT, { this->Station, time }, { 0, 2, 4, 6, -5, 10 });
  this->Set(level, "scale_factor", 0.5);
  this->Set(level, "add_offset", 1);
  this->Set(level, "missing_value", -5);
  this->ExpectTheRecord();
}

TEST_F(NetCDFSeries, TimeByStationWithFlags)
{
  const int time = this->Dimension("time", 3);
  this->AddTimes({ time }, { 6, 7, 8 });
  this->Add("quality", NC_BYTE, { time, this->Station }, {}, { { "flag_meanings", "good bad" } });
  this->Add("level", NC_FLOAT, { time, this->Station }, { 1, 4, 2, NC_FILL_FLOAT, 3, 6 });
  this->ExpectTheRecord();
}

TEST_F(NetCDFSeries, OwnTimesPerStation)
{
  const int sample = this->Dimension("obs", 3);
  this->AddTimes({ this->Station, sample }, { 6, 7, 8, 6, 8, NC_FILL_DOUBLE });
  this->Add("level", NC_DOUBLE, { this->Station, sample }, { 1, 2, 3, 4, 6, NC_FILL_DOUBLE });
  this->ExpectTheRecord();
}

TEST_F(NetCDFSeries, ContiguousRagged)
{
  const int sample = this->Dimension("obs", 5);
  this->AddTimes({ sample }, { 6, 7, 8, 6, 8 });
  this->Add("count", NC_INT, { this->Station }, { 3, 2 }, { { "sample_dimension", "obs" } });
  this->Add("level", NC_DOUBLE, { sample }, { 1, 2, 3, 4, 6 });
  this->ExpectTheRecord();
}

TEST_F(NetCDFSeries, IndexedRagged)
{
  const int sample = this->Dimension("obs", 5);
  this->AddTimes({ sample }, { 6, 6, 7, 8, 8 });
  this->Add(
    "which", NC_INT, { sample }, { 1, 0, 0, 0, 1 }, { { "instance_dimension", "station" } });
  this->Add("level", NC_DOUBLE, { sample }, { 4, 1, 2, 3, 6 });
  this->ExpectTheRecord();
}

TEST_F(NetCDFSeries, VariableSitesTableForcingAndAnotherCalendar)
{
  const int time = this->Dimension("time", 2);
  this->Add("time", NC_INT, { time }, { 59, 60 },
    { { "units", "days since 2000-01-01" }, { "calendar", "360_day" } });
  this->Add("level", NC_DOUBLE, { time, this->Station }, { 0, 0, 0, 0 });
  this->Add("salt", NC_DOUBLE, { time, this->Station }, { 1, 2, 3, 4 });
  this->Add("rain", NC_DOUBLE, { time }, { 9, 8 });
  EXPECT_THAT(Refusal([&] { this->Read(); }), HasSubstr("one of \"level\", \"salt\""));
  ReadOptions options;
  options.ValueColumn = "Salt";
  options.ForcingColumns = { "rain" };
  const Stations stations =
    this->Read(options, this->Scratch.Write("p.csv", "site,x,y\nB,0,0\n007,1,1\n"));
  ExpectValues(stations, { { 2, 1 }, { 4, 3 } });
  EXPECT_THAT(stations.Record.Forcing.col(0), ElementsAre(9, 8));
  EXPECT_THAT(TimesOf(stations), ElementsAre(59, 60));
  EXPECT_EQ(stations.Record.TimeUnit, "days");
}

TEST_F(NetCDFSeries, OneStationInAClassicFileWholeOrCutShort)
{
  nc_close(this->File);
  ASSERT_EQ(nc_create(this->Path.c_str(), NC_CLOBBER, &this->File), NC_NOERR);
  const int time = this->Dimension("time", 500);
  const int times = this->Add("time", NC_DOUBLE, { time }, {});
  const int level = this->Add("level", NC_DOUBLE, { time }, {});
  nc_enddef(this->File);
  const Vector ramp = Vector::LinSpaced(500, 1, 500);
  nc_put_var_double(this->File, times, ramp.data());
  nc_put_var_double(this->File, level, ramp.data());
  EXPECT_TRUE(this->Read().Record.Values->col(0) == ramp);
  std::filesystem::resize_file(this->Path, 7000);
  EXPECT_THAT(Refusal([&] { this->Read(); }), HasSubstr("cut short"));
}

TEST_F(NetCDFSeries, EveryUnitAndOriginOfTime)
{
  const std::pair<const char*, double> cases[] = { { "millisecond since 2024-01-01", 3.6e6 },
    { "microseconds since 2024-01-01T00:00:00Z", 3.6e9 }, { "weeks since 2024-01-01Z", 1.0 / 168 },
    { "hours since 2024-01-01 05:30:00 +530", 1 }, { "min since 2023-12-31 18:00 -6", 60 } };
  for (const auto& [units, step] : cases)
  {
    SCOPED_TRACE(units);
    this->Create();
    this->AddSeries(units, step);
    this->ExpectTheRecord();
  }
  // The fifth of October 1582 in the Julian calendar was the fifteenth in the Gregorian.
  for (const auto& [calendar, origin] : { std::pair{ "standard", "1582-10-17T00:00:00Z" },
         { "proleptic_gregorian", "1582-10-07T00:00:00Z" } })
  {
    this->Create();
    this->AddSeries("days since 1582-10-01", 1, calendar);
    EXPECT_EQ(this->Read().TimeOrigin, origin);
  }
  this->Create();
  this->AddSeries("days since the spill");
  EXPECT_THAT(Warnings(this->Read()), HasSubstr("plain numbers"));
}

TEST_F(NetCDFSeries, AttributesCountForMoreThanNames)
{
  this->Create(false);
  const int sample = this->Dimension("obs", 3);
  this->Add(
    "start_date", NC_DOUBLE, { this->Station }, { 1, 2 }, { { "units", "days since 1970-01-01" } });
  this->Add("issued", NC_DOUBLE, {}, { 1 }, { { "units", "days since 1970-01-01" } });
  this->Add("mean_lat_flow", NC_DOUBLE, { this->Station }, { 1, 2 });
  this->Add(
    "x", NC_DOUBLE, { this->Station }, { 8, 9 }, { { "units", "degrees_east" }, { "axis", "X" } });
  this->Add("b", NC_DOUBLE, { this->Station }, { 50, 51 }, { { "units", "degree_N" } });
  this->Add("when", NC_DOUBLE, { sample }, { 6, 7, 8 }, { { "units", "hours since 2024-01-01" } });
  this->Add("level", NC_FLOAT, { this->Station, this->Dimension("layer", 1), sample },
    { 1, 2, 3, 4, NC_FILL_FLOAT, 6 }, { { "coordinates", "when x b" } });
  this->ExpectTheRecord();
}

TEST_F(NetCDFSeries, AllAxesGetOneUnitAndEverySiteAHeight)
{
  this->Create(false);
  this->Add("a", NC_DOUBLE, { this->Station }, { 1, 2 }, { { "units", "km" }, { "axis", "X" } });
  this->Add("b", NC_DOUBLE, { this->Station }, { 500, 0 },
    { { "units", "m" }, { "standard_name", "projection_y_coordinate" } });
  this->Add("c", NC_DOUBLE, { this->Station }, { 250, NC_FILL_DOUBLE },
    { { "units", "meters" }, { "positive", "down" } });
  this->AddSeries();
  const Stations stations = this->Read();
  EXPECT_THAT(stations.Record.Positions.reshaped().eval(), ElementsAre(1, 0.5, -0.25, 2, 0, -0.25));
  EXPECT_FALSE(stations.Record.Geographic);
  EXPECT_THAT(Warnings(stations), HasSubstr("without z"));
}

TEST_F(NetCDFSeries, LimitsAndCodesHaveTheTypeOfTheValues)
{
  const int time = this->Dimension("time", 2);
  this->AddTimes({ time }, { 6, 7 });
  this->Set(
    this->Add("single", NC_FLOAT, { time, this->Station }, { 5.9, 6, 1, 2 }), "valid_max", 5.9);
  this->Set(this->Add("whole", NC_SHORT, { time, this->Station }, { 7, -1, -32767, -2 },
              { { "_Unsigned", "true" } }),
    "missing_value", -1);
  ReadOptions options;
  options.ValueColumn = "single";
  ExpectValues(this->Read(options), { { 5.9F, Missing }, { 1, 2 } });
  options.ValueColumn = "whole";
  ExpectValues(this->Read(options), { { 7, Missing }, { 32769, 65534 } });
}

TEST_F(NetCDFSeries, OneTimePerFileUnderAnyName)
{
  std::vector<std::filesystem::path> files;
  for (const double hour : { 8, 6, 7 })
  {
    this->Path = files.emplace_back(this->Scratch.Path / Text(hour, ".OUTPUT"));
    this->Create();
    const std::vector<int> time(hour == 7 ? 0 : 1, this->Dimension("time", 1));
    this->AddTimes(time, { hour });
    std::vector<int> dimensions{ this->Station };
    dimensions.resize(hour == 6 ? 2 : 1, time.empty() ? 0 : time[0]);
    this->Add("flow", NC_DOUBLE, dimensions, { hour, -hour });
  }
  nc_close(std::exchange(this->File, -1));
  EXPECT_TRUE(LooksLikeStations(files[0]));
  ExpectValues(ReadStations(files), { { 6, -6 }, { 7, -7 }, { 8, -8 } });
}

TEST_F(NetCDFSeries, AGridOfOneTimeIsNoStations)
{
  nc_close(this->File);
  ASSERT_EQ(nc_create(this->Path.c_str(), NC_NETCDF4, &this->File), NC_NOERR);
  const std::vector grid{ this->Dimension("time", 1), this->Dimension("lat", 2),
    this->Dimension("lon", 2) };
  this->AddTimes({ grid[0] }, { 6 });
  this->Add("lat", NC_DOUBLE, { grid[1] }, { 50, 51 });
  this->Add("lon", NC_DOUBLE, { grid[2] }, { 8, 9 });
  this->Add("width", NC_DOUBLE, { grid[2] }, { 1, 1 });
  this->Add("rain", NC_DOUBLE, grid, { 1, 2, 3, 4 });
  EXPECT_THAT(Refusal([&] { this->Read(); }), HasSubstr("For a grid"));
}

TEST_F(NetCDFSeries, TooManyStationsAreRefusedUnread)
{
  nc_close(this->File);
  ASSERT_EQ(nc_create(this->Path.c_str(), NC_NETCDF4, &this->File), NC_NOERR);
  const std::vector table{ this->Dimension("time", 2), this->Dimension("reach", 1'000'001) };
  this->AddTimes({ table[0] }, { 6, 7 });
  this->Add("lon", NC_DOUBLE, { table[1] }, {});
  this->Add("lat", NC_DOUBLE, { table[1] }, {});
  this->Add("flow", NC_DOUBLE, table, {});
  EXPECT_THAT(Refusal([&] { this->Read(); }), HasSubstr("1000001 sites; the limit"));
}

TEST_F(NetCDFSeries, OtherFilesAreRefused)
{
  EXPECT_THAT(Refusal([&] { this->Read(); }), HasSubstr("no station series"));
  std::filesystem::resize_file(this->Path, 100);
  EXPECT_THAT(Refusal([&] { this->Read(); }), HasSubstr("whole netCDF file"));
}

} // namespace
} // namespace multiscale
