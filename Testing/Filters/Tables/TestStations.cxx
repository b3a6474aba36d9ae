// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Random.h"
#include "Solver/Parallel/Parallel.h"
#include "Testing/Filters/Tables/Reading.h"

#include <iomanip>

namespace multiscale
{
namespace
{

TEST(Stations, EveryFormOfOneTableReadsAlike)
{
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): long tables span two lines.
  const char* forms[] = {
    "time,A,B\n0,1.5,1200\n1,,-3\n2,2.25,4\n",
    "time,A,B\r\n0,1.5,1200\r\n1,,-3\r\n2,2.25,4",
    "time,A,B\r0,1.5,1200\r1,,-3\r2,2.25,4\r",
    "time,A,B\r\r\n0,1.5,1200\r\r\n1,,-3\r\r\n2,2.25,4\r\r\n",
    "\xEF\xBB\xBF\"time\",\"A\",\"B\"\n\"0\",\"1.5\",\"1,200\"\n\"1\",\"\",\"-3\"\n\"2\",\"2.25\","
    "\"4\"\n",
    "time;A;B\n0;1,5;1200\n1;;-3\n2;2,25;4\n",
    "sep=;\ntime;A;B;\n0;1,5;1.200;\n1;;-3;\n2;2,25;4;\n;;;\n",
    "time;A;B\n0;1,5;1\u00A0200\n1;-;\u22123\n2;2,25;4\n",
    "time,A,B\n0,\"1,5\",1200\n1,NA,-3\n2,\"2,25\",4\n",
    "time\tA\tB\n0\t1.5\t1,200\n1\t\t-3\n2\t2.25\t4\n",
    "time|A|B\n0|1.5|1200\n1|NaN|-3\n2|2.25|4\n",
    "  time    A     B\n     0  1.5  1200\n     1   NA    -3\n     2 2.25     4  \n",
    "# time A B\n0.0e+00 1.5e+00 1.2e+03\n1.0e+00 nan -3.0e+00\n2.0e+00 2.25e+00 4.0e+00\n",
    "TIME , a , b \n0, +1.5, 1200\n1, #N/A, -3\n2, 2.25, 4\n",
    "B,A,time\n4,2.25,2\n1200,1.5,0\n-3,-9999,1\n",
    "step,time,A,B\n1,0,1.5,1200\n2,1,,-3\n3,2,2.25,4\n",
    ",A,B\n0,1.5,1200\n1,,-3\n2,2.25,4\n",
    "\"\",\"time\",\"A\",\"B\"\n\"1\",0,1.5,1200\n\"2\",1,NA,-3\n\"3\",2,2.25,4\n",
    "Tracer test, site "
    "5\nSerial,12345\nInterval,15\n\ntime,A,B\n-,mg/l,m3/s\n0,1.5,1200\n\n1,,-3\n2,2.25,4\nEnd of "
    "data\n",
    "# a \"comment\n,North,North\ntime,A (mg/l),B [mg/l]\n0,1.5,1200\n# "
    "1,7,7\n1,dry,-3\n2,2.25,4\n",
    "time,A,B,note\n0,1.5,1200,\"two\nlines, 3\"\n1,,-3,2\" pipe\n2,2.25,4\n",
    "time,A,B\n0,1.5 mg/l,1200\nlogger restarted\ntime,A,B\n1,,-3\n2,2.25 mg/l,4 J\n",
    "site,time,value\nA,0,1.5\nB,0,1200\nB,1,-3\nA,2,2.25\nB,2,4\n",
    "Time;Result;Well;Unit\n2;4;b;mg/l\n0;1,5;A;mg/l\n0;1200;B;mg/l\n1;-3;B;MG/L\n2;2,25;A;mg/l\n",
  };
  // NOLINTEND(bugprone-suspicious-missing-comma)
  for (const char* form : forms)
  {
    SCOPED_TRACE(form);
    const Stations stations = Read(form);
    ExpectValues(stations, { { 1.5, 1200 }, { Missing, -3 }, { 2.25, 4 } });
    EXPECT_THAT(TimesOf(stations), ElementsAre(0, 1, 2));
    EXPECT_THAT(Warnings(stations), IsEmpty());
  }
}

TEST(Stations, RefusalsNameTheCause)
{
  EXPECT_THAT(Refusal(""), HasSubstr("No rows"));
  EXPECT_THAT(Refusal("time,A,B\n"), HasSubstr("No rows"));
  EXPECT_THAT(Refusal("<?xml version=\"1.0\"?>\n<a>1,2</a>"), HasSubstr("Export it as CSV"));
  EXPECT_THAT(
    Refusal("time,A,B\n0,1,2\n1,1.2.3,2\n"), HasSubstr("\"1.2.3\" in line 3, column \"A\""));
  EXPECT_THAT(Refusal("time,A,B\n0,1,2\n1,1,5,2\n"), HasSubstr("Line 3 has more cells"));
  EXPECT_THAT(Refusal("time A B\n0 1 2\n1 2\n"), HasSubstr("Line 3 has too few cells"));
  EXPECT_THAT(Refusal("time,A,B\n0,1,2\n1,\"2,3\n2,3,4\n"), HasSubstr("quote in line 3"));
  EXPECT_THAT(Refusal("time,A,B\n0,1 mg/l,2\n1,9 ug/l,2\n"), HasSubstr("mixes the units"));
  EXPECT_THAT(Refusal("time;A;B\n0;1.5;2\n1;1,5;2\n"), HasSubstr("another decimal mark"));
  EXPECT_THAT(Refusal("time,A,A\n0,1,2\n1,1,2\n"), HasSubstr("both for \"A\""));
  EXPECT_THAT(Refusal("time,C,D\n0,1,2\n1,1,2\n"), HasSubstr("Make the names agree"));
  EXPECT_THAT(Refusal("A,B\n0,1\n1,2\n"), HasSubstr("Set TimeColumn"));
  const Folder folder;
  EXPECT_THAT(Refusal([&] { ReadStations({ folder.Path / "none.csv" }); }),
    HasSubstr("none.csv: The file does not exist"));
  EXPECT_THAT(Refusal([&] { ReadStations({ folder.Path }); }), HasSubstr("not an ordinary file"));
  EXPECT_THAT(Refusal([&] { ReadStations({}); }), HasSubstr("Set FileName"));
}

TEST(Stations, AnAmbiguousDecimalMarkIsAskedFor)
{
  for (const auto& [series, asComma] : { std::pair{ "time;A;B\n0;1,234;5\n", 1.234 },
         { "time;A;B\n0;1.234;5\n", 1234.0 }, { "time,A,B\n0,\"1,234\",\"5,000\"\n", 1.234 } })
  {
    EXPECT_THAT(Refusal(series), HasSubstr("Set DecimalMark"));
    ReadOptions options;
    options.DecimalMark = DecimalMark::Comma;
    ExpectValues(Read(series, options), { { asComma, 5 } });
  }
}

TEST(Stations, ADecimalCommaFarDownDecidesForTheWholeTable)
{
  std::string series = "time;A;B\n0;1,250;0\n";
  for (int step = 1; step < 1000; ++step)
  {
    series += Text(step, ";0;0\n");
  }
  const auto values = Read(series + "1000;0,5;0\n").Record.Values;
  EXPECT_EQ((*values)(0, 0), 1.25);
  EXPECT_EQ((*values)(1000, 0), 0.5);
}

TEST(Stations, WhatIsLeftOutIsNamed)
{
  const Stations stations = Read("time,A,C\n0,1,2\n,7,7\n1,3,4\n");
  ExpectValues(stations, { { 1, Missing }, { 3, Missing } });
  EXPECT_THAT(Warnings(stations), HasSubstr("no position in the sites table: \"C\""));
  EXPECT_THAT(Warnings(stations), HasSubstr("Sites without values: \"B\""));
  EXPECT_THAT(Warnings(stations), HasSubstr("line 3"));
  EXPECT_THAT(Report(stations), HasSubstr("Missing values: 2 of 4"));
}

TEST(Stations, ListedMissingValuesAreMissing)
{
  ReadOptions options;
  options.MissingValues = { "-1", "E12" };
  ExpectValues(Read("time,A,B\n0,-1.0,2\n1,3,E12\n", options), { { Missing, 2 }, { 3, Missing } });
}

TEST(Stations, OtherEncodingsReadOnceNamed)
{
  const char* series = "time,S\xFC"
                       "d,B\n0,1,2\n";
  const char* sites = "site,x,y\nS\xFC"
                      "d,0,0\nB,1,1\n";
  EXPECT_THAT(Refusal(series, {}, sites), HasSubstr("set Encoding"));
  ReadOptions options;
  options.Encoding = "windows-1252";
  EXPECT_THAT(Read(series, options, sites).Record.Names, ElementsAre("Süd", "B"));
  options.Encoding = "Klingon";
  EXPECT_THAT(Refusal(series, options, sites), HasSubstr("Klingon"));

  const auto wide = [](std::string_view text)
  {
    std::string bytes = "\xFF\xFE";
    for (const char c : text)
    {
      bytes += { c, '\0' };
    }
    return bytes;
  };
  EXPECT_THAT(Refusal([&] { Read(wide(series), {}, wide(sites)); }), HasSubstr("UTF-16"));
  options.Encoding = "UTF-16";
  ExpectValues(Read(wide(series), options, wide(sites)), { { 1, 2 } });
}

TEST(Stations, ATableOfManyBlocksReadsExactlyOnAnyNumberOfThreads)
{
  RandomEngine random = RandomStream(1);
  std::normal_distribution<double> normal;
  RowMatrix truth(30000, 2);
  std::ostringstream series;
  series << std::setprecision(17) << "time,B,note,A\r\n";
  for (Index row = 0; row < truth.rows(); ++row)
  {
    truth.row(row) << normal(random), 1e-20 * normal(random);
    series << row << ',' << truth(row, 1) << (row % 3 ? ",," : ",\"a\r\nb\",") << truth(row, 0)
           << (row % 50 ? "\r\n" : "\r\n\r\n");
  }
  for (const int threads : { 1, 0 })
  {
    WithThreads(threads, [&] { EXPECT_TRUE(*Read(series.str()).Record.Values == truth); });
  }
  series << "30000,1,,1-2\r\n";
  EXPECT_THAT(Refusal(series.str().c_str()), HasSubstr("line 40602"));
}

TEST(Stations, ReadingCanBeAborted)
{
  const Folder folder;
  folder.Write("sites.csv", SitesAB);
  const auto abort = [](const Progress& now)
  { return now.Fraction > 0 ? Verdict::Abort : Verdict::Continue; };
  EXPECT_THROW(
    ReadStations({ folder.Write("a.csv", "time,A,B\n0,1,2\n") }, {}, {}, abort), Aborted);
}

TEST(Stations, OnlyStationSeriesAreRecognised)
{
  const Folder folder;
  EXPECT_TRUE(LooksLikeStations(folder.Write("a.csv", "date,level\n2024-01-01,2\n")));
  EXPECT_FALSE(LooksLikeStations(folder.Write("b.csv", "x,y,z,pressure\n1,2,3,4\n")));
  EXPECT_FALSE(LooksLikeStations(folder.Write("c.csv", "time,A,B\n0,1,2\n")));
  EXPECT_FALSE(LooksLikeStations(folder.Write("sites.csv", SitesAB)));
  EXPECT_TRUE(LooksLikeStations(folder.Path / "c.csv"));
  EXPECT_FALSE(LooksLikeStations(folder.Write("d.nc", "not netCDF")));
}

} // namespace
} // namespace multiscale
