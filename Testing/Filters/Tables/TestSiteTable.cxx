// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Filters/Tables/Reading.h"

namespace multiscale
{
namespace
{

constexpr const char* Series = "time,B,A\n0,2,1\n";

TEST(SiteTable, EveryFormReadsAlike)
{
  for (const char* sites :
    { "site,x,y\nA,1.5,2\nB,3,4\n", "Y;X;WellName\n2;1,5;A\n4;3;B\n",
      "Wells of the test\n\nWell ID,Easting (m),Northing (m)\n,m,m\nA,1.5,2\nB,3,4\nTotal,4.5,6\n",
      "id,name,XCoord,YCoord\n17,A,1.5,2\n18,B,3,4\n", ",x,y\nA,1.5,2\nB,3,4\n",
      "site,x,y,drilled\nA,1.5,2,\nB,3,4,2001-05-17\n",
      "site,x,y,lon,lat\nA,1.5,2,9,9\nB,3,4,8,8\n" })
  {
    SCOPED_TRACE(sites);
    const Stations stations = Read(Series, {}, sites);
    EXPECT_THAT(stations.Record.Names, ElementsAre("A", "B"));
    EXPECT_THAT(stations.Record.Positions.reshaped().eval(), ElementsAre(1.5, 2, 0, 3, 4, 0));
    EXPECT_FALSE(stations.Record.Geographic);
    ExpectValues(stations, { { 1, 2 } });
  }
}

TEST(SiteTable, ColumnsThatStartEmptyDoNotHideTheHeader)
{
  std::string sites = "site,depth,drilled,x,y\nA,,,1,2\nB,,,3,4\n";
  for (int i = 0; i < 30; ++i)
  {
    sites += Text("W", i, i < 8 ? ",," : ",20,2001-05-17", ",5,6\n");
  }
  EXPECT_EQ(Read(Series, {}, sites).Record.Names.size(), 32);
}

TEST(SiteTable, GeographyHeightAndOtherNumbersCarryOver)
{
  const Stations stations =
    Read(Series, {}, "site,Latitude,Longitude,z,head\nA,50,-8,-3,12.5\nB,51,-9,-4,\n");
  EXPECT_TRUE(stations.Record.Geographic);
  EXPECT_THAT(stations.Record.Positions.col(0), ElementsAre(-8, 50, -3));
  EXPECT_THAT(stations.Attributes.at("head"), ElementsAre(12.5, testing::IsNan()));
}

TEST(SiteTable, ASiteWithoutHeightStays)
{
  const Stations stations = Read(Series, {}, "site,x,y,z\nA,0,0,\nB,1,1,7\n");
  EXPECT_THAT(stations.Record.Positions.row(2), ElementsAre(7, 7));
  EXPECT_THAT(Warnings(stations), HasSubstr("without z, put at 7: \"A\""));
}

TEST(SiteTable, AnAgencysListHasSeveralNamesAndForms)
{
  const Stations stations = Read("Org,Place,time,value\nNorth,A,0,1\n", {},
    "# "
    "Gauges\nOrgName\tLocationId\tlat_va\tlong_va\tdec_lat_va\tdec_long_"
    "va\n5s\t15s\t16s\t16s\t16s\t16s\n"
    "North\tA\t503000\t0081500\t50.5\t-8.25\nNorth\tB\t510000\t0090000\t51\t-9\n");
  EXPECT_THAT(stations.Record.Names, ElementsAre("A", "B"));
  EXPECT_THAT(stations.Record.Positions.col(0), ElementsAre(-8.25, 50.5, 0));
}

TEST(SiteTable, FaultsAreNamed)
{
  EXPECT_THAT(Refusal(Series, {}, "site,a,b\nA,1,2\n"), HasSubstr("headed x and y"));
  EXPECT_THAT(
    Refusal(Series, {}, "site,x,y\nA,1,2\nA,2,2\n"), HasSubstr("\"A\" has two positions"));
  EXPECT_THAT(Refusal(Series, {}, "site,lon,lat\nA,35,139\n"), HasSubstr("not on the Earth"));
  EXPECT_THAT(
    Refusal(Series, {}, "site,lon,lat\nA,120.3 W,35 N\n"), HasSubstr("negative for west"));
  for (const char* sites :
    { "site,x,y\nA,1,2\nB,,\n", "site,x,y\nA,1,2\nB,3,\n", "site,x,y\nA,1,2\n" })
  {
    EXPECT_THAT(
      Warnings(Read(Series, {}, sites)), HasSubstr("no position in the sites table: \"B\""));
  }
}

TEST(SiteTable, TheTableBesideTheSeriesIsFound)
{
  const Folder folder;
  const auto series = folder.Write("north_series.csv", Series);
  folder.Write("other_wells.csv", "site,x,y\nP,0,0\n");
  EXPECT_THAT(Refusal([&] { ReadStations({ series }); }), HasSubstr("SitesFile"));
  const auto first = folder.Write("Stations.CSV", SitesAB);
  EXPECT_EQ(ReadStations({ series }).SitesFile, first);
  folder.Write("gauges.csv", SitesAB);
  EXPECT_THAT(Refusal([&] { ReadStations({ series }); }), HasSubstr("Several tables"));
  const auto own = folder.Write("north_sites.csv", SitesAB);
  EXPECT_EQ(ReadStations({ series }).SitesFile, own);
}

TEST(SiteTable, SitesAreFoundUnderAnyNames)
{
  const Folder folder;
  folder.Write("sites.csv", "site,x,y\nNorth,0,0\nEast,1,1\n");
  ExpectValues(ReadStations({ folder.Write("a.csv", "time,North,East\n0,1,2\n") }), { { 1, 2 } });
  folder.Write("sites.csv", "site,x,y\n1,0,0\n2,1,1\n");
  ExpectValues(
    ReadStations({ folder.Write("a.csv", "Pegel,time,value\n1,0,5\n2,0,6\n1,1,7\n2,1,8\n") }),
    { { 5, 6 }, { 7, 8 } });
}

TEST(SiteTable, SeriesMayCarryTheirPositions)
{
  const Folder folder;
  const Stations stations =
    ReadStations({ folder.Write("a.csv", "well,x,y,time,head\nB,3,4,0,2\nA,1,2,0,1\nB,,,1,5\n") });
  EXPECT_THAT(stations.Record.Names, ElementsAre("B", "A"));
  EXPECT_THAT(stations.Record.Positions.reshaped().eval(), ElementsAre(3, 4, 0, 1, 2, 0));
  ExpectValues(stations, { { 2, 1 }, { 5, Missing } });
}

} // namespace
} // namespace multiscale
