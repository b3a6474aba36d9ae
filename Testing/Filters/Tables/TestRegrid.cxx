// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Stamps.h"
#include "Testing/Filters/Tables/Reading.h"

namespace multiscale
{
namespace
{

constexpr double Start = 1704067200; // 2024-01-01

/// A long table's rows, whose value is the time in steps of 900 seconds.
std::string Ramp(const char* site, double offset, double step, int count)
{
  std::string rows;
  for (int i = 0; i < count; ++i)
  {
    const double time = std::round(offset + i * step);
    rows += Text(site, ",", FormatDate(Start + time), ",", time / 900, "\n");
  }
  return rows;
}

const std::string Header = "site,time,value\n";

TEST(Regrid, AbsentRowsAreGaps)
{
  ExpectValues(Read("time,A,B\n0,1,2\n1,3,4\n2,5,6\n5,7,8\n6,9,0\n"),
    { { 1, 2 }, { 3, 4 }, { 5, 6 }, { Missing, Missing }, { Missing, Missing }, { 7, 8 },
      { 9, 0 } });
}

TEST(Regrid, RepeatedStampsGiveTheirMean)
{
  const Stations stations = Read("time,A,B\n0,1,2\n1,3,\n1,5,6\n2,7,8\n");
  ExpectValues(stations, { { 1, 2 }, { 4, 6 }, { 7, 8 } });
  EXPECT_THAT(Warnings(stations), HasSubstr("Repeated stamps: 1"));

  const char* lostClock = "time,A,B\n0,1,1\n0,2,2\n0,3,3\n0,4,4\n0,5,5\n";
  EXPECT_THAT(Refusal(lostClock), HasSubstr("Check TimeColumn"));
  ReadOptions options;
  options.TimeStep = 1;
  ExpectValues(Read(lostClock, options), { { 3, 3 } });
}

TEST(Regrid, DriftingClocksShareOneGridAndKeepTheirTiming)
{
  const Stations stations = Read(Header + Ramp("A", 0, 900, 400) + Ramp("B", 200, 901.5, 399));
  const RowMatrix& values = *stations.Record.Values;
  ASSERT_EQ(values.rows(), 400);
  EXPECT_EQ(stations.Record.Times[1], 0.25);
  const Vector steps = Vector::LinSpaced(400, 0, 399);
  EXPECT_EQ(values.col(0), steps);
  EXPECT_LE((values.col(1) - steps).cwiseAbs().maxCoeff<Eigen::PropagateNaN>(), 0.251);
  EXPECT_NEAR(values(150, 1), 150, 1e-3);
}

TEST(Regrid, TheFastestSiteSetsTheStep)
{
  const auto values = Read(Header + Ramp("A", 0, 3600, 10) + Ramp("B", 0, 900, 37)).Record.Values;
  EXPECT_THAT(values->array().isFinite().colwise().count().eval(), ElementsAre(10, 37));
  EXPECT_EQ(values->rows(), 37);
}

TEST(Regrid, SamplingByHandLosesNoValue)
{
  std::string visits = Header;
  for (const int day : { 0, 96, 210, 306, 369, 468, 544, 670 })
  {
    visits += Ramp("A", day * SecondsPerDay, 0, 1);
  }
  const Stations quarterly = Read(visits);
  EXPECT_EQ(quarterly.Record.Times.size(), 671);
  EXPECT_EQ((*quarterly.Record.Values)(369, 0), 369 * 96);

  const Stations slowing =
    Read(Header + Ramp("A", 0, 3600, 6) + Ramp("A", SecondsPerDay, SecondsPerDay, 24));
  EXPECT_EQ(slowing.Record.Values->array().isFinite().count(), 30);
  EXPECT_EQ(slowing.Record.Times.size(), 24 * 24 + 1);
}

TEST(Regrid, AStrayDateIsNamedAndGetsNoGrid)
{
  for (const char* stray : { "2999-01-01T00:00:00", "1970-01-01T00:00:00" })
  {
    const Stations stations = Read(Header + Ramp("A", 0, 900, 20) + "A," + stray + ",1\n");
    EXPECT_EQ(stations.Record.Times.size(), 20);
    EXPECT_THAT(Warnings(stations), HasSubstr(stray));
  }
  const Stations lateVisit = Read(Header + Ramp("A", 0, 900, 20) + Ramp("A", 900 * 9000, 0, 1));
  EXPECT_EQ(lateVisit.Record.Times.size(), 9001);
  const std::string twoEras = Header + Ramp("A", 0, 1, 20) + Ramp("A", 3e10, 1, 20);
  EXPECT_THAT(Refusal(twoEras.c_str()), HasSubstr("mistyped time"));
}

TEST(Regrid, AChosenStepIsInTheUnitOfTheRecord)
{
  ReadOptions options;
  options.TimeStep = 0.75;
  const Stations stations = Read(Header + Ramp("A", 0, 900, 8), options);
  EXPECT_THAT(TimesOf(stations), ElementsAre(0, 0.75, 1.5));
  EXPECT_THAT(stations.Record.Values->col(0), ElementsAre(0.5, 3, 6));
  options.TimeStep = -1;
  EXPECT_THAT(Refusal("time,A,B\n0,1,2\n", options), HasSubstr("TimeStep"));
}

} // namespace
} // namespace multiscale
