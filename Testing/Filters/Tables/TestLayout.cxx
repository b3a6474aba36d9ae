// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Filters/Tables/Reading.h"

namespace multiscale
{
namespace
{

TEST(Layout, SitesNamedByNumbersKeepTheirZeros)
{
  const char* sites = "site,x,y\n007,0,0\n2,1,1\n";
  for (const char* series : { "time,007,2\n0,2,7\n1,5,6\n", "2,7,time\n7,2,0\n6,5,1\n",
         "gauge,time,level\n007,0,2\n007,1,5\n2,0,7\n2,1,6\n",
         "Messstelle,Zeit,Pegel\n7,0,2\n7,1,5\n2,0,7\n2,1,6\n" })
  {
    SCOPED_TRACE(series);
    const Stations stations = Read(series, {}, sites);
    EXPECT_THAT(stations.Record.Names, ElementsAre("007", "2"));
    ExpectValues(stations, { { 2, 7 }, { 5, 6 } });
  }
}

TEST(Layout, SitesMayBeNamedLikeOtherColumns)
{
  const char* sites = "site,x,y\nX,0,0\nY,1,1\nT,2,2\nWell 1,3,3\n";
  ExpectValues(Read("T,X,time,Y,Well 1\n3,1,0,2,4\n7,5,1,6,8\n", {}, sites),
    { { 1, 2, 3, 4 }, { 5, 6, 7, 8 } });
}

TEST(Layout, NamesMatchAsWrittenBeforeTheyMatchLoosely)
{
  const char* sites = "site,x,y\na,0,0\nA,1,1\nS\u00FCd-1,2,2\n";
  ExpectValues(Read("time,A,a,SU\u0308D 1\n0,2,1,3\n", {}, sites), { { 1, 2, 3 } });
}

TEST(Layout, OneFilePerSiteWithItsOwnHabits)
{
  const Folder folder;
  const std::vector files{ folder.Write("B.txt",
                             "Logger: "
                             "77\nFrom:\t13.01.2024\n\nNo\tDate\tTime\tLevel\n1\t13.01.2024\t00:"
                             "00\t1,5\n2\t13.01.2024\t01:00\t2,5\n"),
    folder.Write("a.csv", "2024-01-13 01:00,7\n2024-01-13 02:00,8\n"),
    folder.Write("sites.csv", SitesAB) };
  const Stations stations = ReadStations(files);
  ExpectValues(stations, { { Missing, 1.5 }, { 7, 2.5 }, { 8, Missing } });
  EXPECT_EQ(stations.TimeOrigin, "2024-01-13T00:00:00");
  EXPECT_THAT(Refusal(
                [&] {
                  ReadStations({ files[0], folder.Write("A.csv", "time,v\n0,1\n") });
                }),
    HasSubstr("cannot be compared"));
}

TEST(Layout, WideFilesJoinInTime)
{
  const Folder folder;
  const std::vector files{ folder.Write("2.csv", "time,B,A\n2,6,5\n"),
    folder.Write("1.csv", "time,A,B\n0,1,2\n1,3,4\n") };
  ExpectValues(
    ReadStations(files, folder.Write("p.csv", SitesAB)), { { 1, 2 }, { 3, 4 }, { 5, 6 } });
}

TEST(Layout, TheLongestTableOfAFileIsRead)
{
  const char* series =
    "From:,01-01-2015,to:,16-01-2015\n\nPlace,Filter,Label,X,Y,Start\nA,001,,2196,6006,29-10-"
    "2014\n\n"
    "Place,Filter,Day,Level "
    "(cm)\nA,001,13-01-2015,98\nA,001,14-01-2015,94\nA,001,15-01-2015,84\nA,001,16-01-2015,96\n";
  ReadOptions options;
  options.ValueColumn = "Level";
  EXPECT_EQ(Read(series, options).Record.Values->col(0).sum(), 98 + 94 + 84 + 96);
}

TEST(Layout, SeveralColumnsOfValuesNeedValueColumn)
{
  const char* series = "site,time,\"Water temp, C\",Water level\nA,0,1,2\nB,0,3,4\n";
  EXPECT_THAT(
    Refusal(series), HasSubstr("ValueColumn to one of \"Water temp, C\", \"Water level\""));
  ReadOptions options;
  for (const char* name : { "water level", "4" })
  {
    options.ValueColumn = name;
    ExpectValues(Read(series, options), { { 2, 4 } });
  }
  options.ValueColumn = "Water Temp";
  ExpectValues(Read(series, options), { { 1, 3 } });
  options.ValueColumn = "Water";
  EXPECT_THAT(Refusal(series, options), HasSubstr("whole header"));
  options.ValueColumn = "Salt";
  EXPECT_THAT(Refusal("site,time,level\nA,0,1\n", options), HasSubstr("Salt"));
}

TEST(Layout, QuantitiesAreNeverMixed)
{
  const std::string rows = "A,0,Br,1\nA,0,Cl,100\nA,1,Br,<4\nA,1,Cl,200\nB,0,Br,3\nB,0,Cl,300\n";
  for (const char* header : { "site,time,parameter,value\n", "site,time,Stoff,value\n" })
  {
    const std::string series = header + rows;
    EXPECT_THAT(Refusal(series.c_str()), HasSubstr("one of \"Br\", \"Cl\""));
    for (const auto property : { &ReadOptions::Quantity, &ReadOptions::ValueColumn })
    {
      ReadOptions options;
      options.*property = "br";
      ExpectValues(Read(series, options), { { 1, 3 }, { 2, Missing } });
    }
  }
  EXPECT_THAT(Refusal("site,time,parameter,value\nA,0,Br,1\nA,1,Cl,2\n"), HasSubstr("Quantity"));
  EXPECT_THAT(Refusal("site,time,value,units\nA,0,1,mg/l\nA,1,900,ug/l\n"), HasSubstr("the units"));
}

TEST(Layout, ForcingNeedsNoPosition)
{
  ReadOptions options;
  options.ForcingColumns = { "rain" };
  for (const char* series : { "time,Rain,A,B\n0,9,1,2\n1,8,3,4\n",
         "site,time,value\nA,0,1\nB,0,2\nrain,0,9\nA,1,3\nB,1,4\nrain,1,8\n",
         "site,time,level,rain\nA,0,1,9\nB,0,2,9\nA,1,3,8\nB,1,4,8\n" })
  {
    SCOPED_TRACE(series);
    const Stations stations = Read(series, options);
    ExpectValues(stations, { { 1, 2 }, { 3, 4 } });
    EXPECT_THAT(stations.Record.Forcing.col(0), ElementsAre(9, 8));
    EXPECT_THAT(stations.Record.ForcingNames, ElementsAre("rain"));
    EXPECT_THAT(Warnings(stations), IsEmpty());
  }
  EXPECT_THAT(Refusal("time,A,B\n0,1,2\n", options), HasSubstr("ForcingColumns names \"rain\""));

  const Folder folder;
  const std::vector files{ folder.Write("rain.csv", "time,rain\n0,9\n"),
    folder.Write("A.csv", "time,v\n0,1\n") };
  EXPECT_EQ(ReadStations(files, folder.Write("p.csv", SitesAB), options).Record.Forcing(0, 0), 9);
}

} // namespace
} // namespace multiscale
