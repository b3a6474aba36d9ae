// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Text/Stamps.h"
#include "Testing/Filters/Tables/Reading.h"

namespace multiscale
{
namespace
{

std::string Table(const std::vector<std::string>& stamps, const std::string& header = "time")
{
  std::string table = header + ";A;B\n";
  for (const std::string& stamp : stamps)
  {
    table += stamp + ";1;2\n";
  }
  return table;
}

TEST(Times, EverySpellingOfTwoStampsReadsAlike)
{
  const std::array<const char*, 3> spellings[] = {
    { "time", "2024-02-29T12:30:00", "2024-03-01T00:30:00" },
    { "time", "2024/2/29 12:30", "2024/3/1 0:30" },
    { "time", "29.02.2024 12:30:00,000", "01.03.2024 00:30:00,000" },
    { "time", "29/02/2024 12.30", "01/03/2024 00.30" },
    { "time", "2/29/24 12:30:00  PM", "3/1/24 12:30:00  AM" },
    { "time", "29-Feb-24 12:30", "01-MAR-24 00:30" },
    { "time", "Thu, 29 Feb 2024 12:30:00 CET", "Fri, 1 Mar 2024 00:30:00 CET" },
    { "time", "February 29, 2024 12:30 p.m.", "March 1, 2024 12:30 a.m." },
    { "time", "20240229T123000", "20240301T003000" },
    { "TIMESTAMP", "202402291230", "202403010030" },
    { "Date", "45351.520833333", "45352.020833333" },
    { "Date", "45351,520833333", "45352,020833333" },
    { "Date;Time", "29/02/2024;12:30", "01/03/2024;00:30" },
    { "Time;Date", "12:30 PM;2024-02-29", "12:30 AM;2024-03-01" },
    { "Date;Time", "45351;12:30", "45352;00:30" },
    { "Date;Time", "20240229;12:30", "20240301;00:30" },

    { "Date;Time", "2024-02-29 00:00:00;12:30", "2024-03-01 00:00:00;00:30" },
    { "Year;Month;Day;Hour;Minute", "2024;2;29;12;30", "2024;3;1;0;30" },
  };
  for (const auto& [header, first, second] : spellings)
  {
    SCOPED_TRACE(first);
    const Stations stations = Read(Table({ first, second }, header));
    EXPECT_EQ(stations.TimeOrigin, "2024-02-29T12:30:00");
    EXPECT_EQ(stations.Record.TimeUnit, "hours");
    EXPECT_THAT(TimesOf(stations), ElementsAre(0, 12));
    EXPECT_THAT(Warnings(stations), IsEmpty());
  }
}

TEST(Times, OffsetsCarryARecordAcrossAChangeOfTheClocks)
{
  const Stations stations = Read(Table({ "2024-10-27T02:00+02:00", "2024-10-27T02:00:00+0100",
    "2024-10-27 02:00Z", "2024-10-26T21:30-05:30" }));
  EXPECT_EQ(stations.TimeOrigin, "2024-10-27T00:00:00Z");
  EXPECT_THAT(TimesOf(stations), ElementsAre(0, 1, 2, 3));
}

TEST(Times, DifferentZonesAreConvertedToUTC)
{
  const std::array<const char*, 3> spellings[] = {
    { "time", "2024-10-27 02:00 CEST", "2024-10-27 02:00 CET" },
    { "time", "2024-10-27 02:00 CEST", "2024-10-27 01:00Z" },
    { "time", "2024-10-27 05:30 +530", "2024-10-27 01:00Z" },
    { "datetime;tz_cd", "2024-10-26 20:00;EDT", "2024-10-26 20:00;EST" },
    { "datetime;clock", "2024-10-26 20:00;EDT", "2024-10-26 19:00;CST" },
    { "Date;Time;Time Zone", "2024-10-27;05:30;+05:30", "2024-10-27;01:00;UTC" },
    { "utc_offset;time", "-3.5;2024-10-26 20:30", "1;2024-10-27 02:00" },
  };
  for (const auto& [header, first, second] : spellings)
  {
    SCOPED_TRACE(first);
    const Stations stations = Read(Table({ first, second }, header));
    EXPECT_EQ(stations.TimeOrigin, "2024-10-27T00:00:00Z");
    EXPECT_THAT(TimesOf(stations), ElementsAre(0, 1));
    EXPECT_THAT(Warnings(stations), IsEmpty());
  }
  for (const char* other : { "2024-10-27 03:00;IST", "2024-10-27 03:00;" })
  {
    const std::string series =
      Table({ "2024-10-27 01:00;EDT", "2024-10-27 01:00;EST", other }, "time;tz");
    EXPECT_THAT(Refusal(series.c_str()), HasSubstr("Line 4: The stamps cannot be compared"));
  }
}

TEST(Times, FilesStayOnTheirClockOnlyIfTheyShareIt)
{
  const Folder folder;
  folder.Write("sites.csv", SitesAB);
  const auto a =
    folder.Write("A.csv", "time,tz,level\n2024-07-01 06:00,EST,1\n2024-07-01 07:00,,2\n");
  const auto with = [&](const char* header, const char* rows) {
    return ReadStations({ a, folder.Write("B.csv", Text(header, ",level\n", rows)) });
  };
  const char* rows = "2024-07-01 07:00,3\n2024-07-01 08:00,4\n";
  for (const char* header : { "\"Date Time, GMT-04:00\"", "Time (EDT)" })
  {
    ExpectValues(with(header, rows), { { 1, 3 }, { 2, 4 } });
    EXPECT_EQ(with(header, rows).TimeOrigin, "2024-07-01T11:00:00Z");
  }
  for (const char* header : { "time", "Time (EST)" })
  {
    ExpectValues(with(header, rows), { { 1, Missing }, { 2, 3 }, { Missing, 4 } });
    EXPECT_EQ(with(header, rows).TimeOrigin, "2024-07-01T06:00:00");
  }
}

TEST(Times, TheUnitMayStandBelowTheHeader)
{
  EXPECT_EQ(Read("time,A,B\n[min],m,m\n0,1,2\n").Record.TimeUnit, "minutes");
}

TEST(Times, AnAmbiguousOrderIsAskedFor)
{
  const std::string series = Table({ "01/04/2015", "02/04/2015", "03/04/2015" });
  EXPECT_THAT(Refusal(series.c_str()), HasSubstr("Set TimeFormat"));
  ReadOptions options;
  options.TimeFormat = TimeFormat::DayFirst;
  EXPECT_EQ(Read(series, options).TimeOrigin, "2015-04-01T00:00:00");
  options.TimeFormat = TimeFormat::MonthFirst;
  EXPECT_EQ(Read(series, options).TimeOrigin, "2015-01-04T00:00:00");
}

TEST(Times, NumbersThatDivideTheDaysAreAskedAbout)
{
  const std::string series =
    Table({ "2024-01-01;0", "2024-01-01;12", "2024-01-02;24" }, "Date;Time");
  EXPECT_THAT(Refusal(series.c_str()), HasSubstr("set TimeColumn"));
  ReadOptions options;
  options.TimeColumn = "Time";
  EXPECT_THAT(TimesOf(Read(series, options)), ElementsAre(0, 12, 24));
}

TEST(Times, RegularSamplingSettlesTheOrder)
{
  std::vector<std::string> monthly;
  std::vector<std::string> daily;
  for (int i = 0; i < 24; ++i)
  {
    monthly.push_back(Text("01/", i % 12 + 1, "/", 1991 + i / 12));
    daily.push_back(Text("14/07/", 10 + i / 4, " ", 6 * (i % 4), ":00"));
  }
  EXPECT_NEAR(TimesOf(Read(Table(monthly))).back(), 700, 1);
  EXPECT_EQ(Read(Table(daily)).TimeOrigin, "2014-07-10T00:00:00");
}

TEST(Times, TheOrderOfTheRowsTellsDaysFromYears)
{
  std::vector<std::string> stamps(40);
  for (int i = 0; i < 40; ++i)
  {
    stamps[i] = Text(i % 31 + 1, ".0", 1 + i / 31, ".23");
  }
  EXPECT_EQ(TimesOf(Read(Table(stamps))).back(), 39);
}

TEST(Times, AStampThatFitsNoOrderIsNamed)
{
  EXPECT_THAT(Refusal(Table({ "2023-02-28", "2023-02-29" }).c_str()), HasSubstr("2023-02-29"));
  EXPECT_THAT(
    Refusal(Table({ "13/01/2024", "14/01/2024", "01/15/2024" }).c_str()), HasSubstr("01/15/2024"));
  EXPECT_THAT(Refusal(Table({ "2024-01-01", "2024-01-02", "45294" }).c_str()), HasSubstr("45294"));
  EXPECT_THAT(Refusal(Table({ "23:00", "23:30", "00:00" }).c_str()), HasSubstr("midnight"));
}

TEST(Times, PlainNumbersStayAsWritten)
{
  const Stations hours = Read(Table({ "40000", "40000.5" }, "Time (h)"));
  EXPECT_THAT(TimesOf(hours), ElementsAre(40000, 40000.5));
  EXPECT_EQ(hours.Record.TimeUnit, "hours");
  EXPECT_THAT(hours.TimeOrigin, IsEmpty());
  EXPECT_THAT(TimesOf(Read(Table({ "1961", "1962" }, "Date"))), ElementsAre(1961, 1962));

  EXPECT_THAT(Warnings(Read(Table({ "45351", "45352" }))), HasSubstr("set TimeFormat to Number"));
  ReadOptions options;
  options.TimeFormat = TimeFormat::Number;
  EXPECT_THAT(TimesOf(Read(Table({ "45351", "45352" }), options)), ElementsAre(45351, 45352));
}

TEST(Times, TheUnitSuitsTheStep)
{
  const std::array<const char*, 3> cases[] = { { "10:00:00", "10:00:00.5", "seconds" },
    { "10:00", "10:01", "minutes" }, { "10:00", "10:15", "hours" },
    { "2024-01", "2024-02", "days" }, { "2023-07-01", "2024-07-01", "years" } };
  for (const auto& [first, second, unit] : cases)
  {
    EXPECT_EQ(Read(Table({ first, second })).Record.TimeUnit, unit);
  }
}

TEST(Times, WrittenDatesReadBack)
{
  for (double seconds = -5e9; seconds < 2e10; seconds += 123456789.125)
  {
    const Stamp stamp = ParseStamp(FormatDate(seconds)).value_or(Stamp());
    EXPECT_EQ(ToSeconds(stamp, TimeFormat::DayFirst), seconds);
  }
  EXPECT_EQ(FormatDate(1e9), "2001-09-09T01:46:40");
}

} // namespace
} // namespace multiscale
