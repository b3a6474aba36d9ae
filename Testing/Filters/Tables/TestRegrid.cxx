// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/TimeBase.h"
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

TEST(Regrid, SamplesOffTheGridAreHandedOnAsTaken)
{
  // One sample is a tenth of a step late, which the grid takes as it is.
  const char* late = "time,A,B\n2024-01-01 06:00,1,5\n2024-01-01 07:00,2,\n2024-01-01 08:06,3,7\n"
                     "2024-01-01 09:00,4,8\n";
  const Record record = Read(late).Record;
  ASSERT_EQ(record.AsSampled.size(), 2);
  EXPECT_THAT(record.AsSampled[0].Times, ElementsAre(0, 1, 2.1, 3));
  EXPECT_THAT(record.AsSampled[1].Times, ElementsAre(0, 2.1, 3));
  EXPECT_THAT(record.AsSampled[1].Values, ElementsAre(5, 7, 8));

  ReadOptions options;
  options.TimeStep = 1;
  EXPECT_THAT(Read(late, options).Record.AsSampled, IsEmpty());
  EXPECT_THAT(Read("time,A,B\n0.1,1,\n0.2,3,4\n0.3,,5\n0.7,6,7\n").Record.AsSampled, IsEmpty());
}

TEST(Regrid, SitesSampledInTurnLoseNoSample)
{
  for (const auto& [count, wait] : { std::pair{ 8, 1e3 }, { 8, 1e6 }, { 1000, 1e5 } })
  {
    const Record record = Read(
      Header + Ramp("A", 0, 1, count) + Ramp("B", wait + 7, 100, 4) + Ramp("B", wait + 450, 0, 1))
                            .Record;
    const Index onGrid = record.Values->col(1).array().isFinite().count();
    EXPECT_GT(onGrid, 0);
    ASSERT_EQ(record.AsSampled.size(), wait == 1e6 ? 2 : 0);
    EXPECT_EQ(wait == 1e6 ? static_cast<Index>(record.AsSampled[1].Times.size()) : onGrid, 5);
    EXPECT_EQ(wait == 1e6 ? record.AsSampled[1].Times.back() : record.Times.maxCoeff(), wait + 450);
  }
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
