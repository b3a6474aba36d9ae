// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Injections.h"
#include "Testing/Filters/Tables/Reading.h"

namespace multiscale
{
namespace
{

std::vector<Injection> ReadLog(
  const char* text, const char* origin = "2024-03-13T06:00:00", bool geographic = false)
{
  const Folder folder;
  return ReadInjections(folder.Write("log.csv", text), origin, "hours", geographic);
}

using testing::FieldsAre;
using testing::IsNan;

TEST(Injections, TimesBecomeTheRecords)
{
  for (const char* text :
    { "site,time,mass\n007,30,2.5\n", "site,time,mass,duration\n007,30,2.5,\n",
      "Date;Well;Mass (kg)\n14.03.2024 12:00;007;2,5\n", "site,time (days),mass\n007,1.25,2.5\n",
      "site,date,time,amount\n007,2024-03-14,12:00,2.5\n" })
  {
    EXPECT_THAT(
      ReadLog(text), ElementsAre(FieldsAre("007", 30, 2.5, 0, IsNan(), IsNan(), IsNan(), 2)))
      << text;
  }
}

TEST(Injections, AZoneIsAppliedOnARecordInUTC)
{
  const char* text = "site,time,tz,mass\nA,2024-03-13 09:00,CET,1\n";
  EXPECT_EQ(ReadLog(text, "2024-03-13T06:00:00Z").at(0).Time, 2);
  EXPECT_EQ(ReadLog(text).at(0).Time, 3);
  EXPECT_THAT(Refusal([&] { ReadLog(Text(text, "A,2024-04-13 09:00,CEST,1\n").c_str()); }),
    HasSubstr("on the record's clock"));
}

TEST(Injections, DurationsBecomeTheRecords)
{
  for (const char* text :
    { "site,time,mass,duration\nA,30,2,1.5\n", "duration_minutes,site,time,mass\n90,A,30,2\n",
      "site,time,mass,Duration (min)\nA,30,2,90\n", "site;time;mass;duration [d]\nA;30;2;0,0625\n",
      "site,time,mass,duration\nA,30,2,90 min\n",
      "site,date,duration,time,mass\nA,2024-03-14,1:30,12:00,2\n" })
  {
    EXPECT_THAT(ReadLog(text),
      ElementsAre(FieldsAre("A", 30, 2, testing::DoubleEq(1.5), IsNan(), IsNan(), IsNan(), 2)))
      << text;
  }
}

TEST(Injections, PositionsAreOptionalInEachRow)
{
  EXPECT_THAT(
    ReadLog("site,time,mass,duration,x,y,z\nA,1,2,,,,\n\nLeak,-5,3,4,10,20,\nB,6,7,0,1,2,-3\n"),
    ElementsAre(FieldsAre("A", 1, 2, 0, IsNan(), IsNan(), IsNan(), 2),
      FieldsAre("Leak", -5, 3, 4, 10, 20, IsNan(), 4), FieldsAre("B", 6, 7, 0, 1, 2, -3, 5)));
  const char* degrees = "site,time,mass,latitude,longitude\nLeak,1,2,50,8\n";
  EXPECT_THAT(
    ReadLog(degrees, "", true), ElementsAre(FieldsAre("Leak", 1, 2, 0, 8, 50, IsNan(), 2)));
  EXPECT_THAT(Refusal([&] { ReadLog(degrees); }), HasSubstr("the sites have x and y"));
  EXPECT_THAT(Refusal([] { ReadLog("site,time,mass,x,y\nLeak,1,2,4100,560\n", "", true); }),
    HasSubstr("not on the Earth"));
}

TEST(Injections, ABadRowIsNamedByItsLine)
{
  const std::pair<const char*, const char*> rows[] = { { "B,2,-1,0,,,", "negative mass" },
    { "B,2,1,-3,,,", "duration is negative" }, { "B,2,1,long,,,", "not clear" },
    { "B,2,1,3 kg,,,", "cannot be converted" }, { "B,2,1,0,5,,", "part of a position" },
    { "B,2,1,0,,,5", "part of a position" }, { "B,2,1,0,here,there,", "plain numbers" },
    { ",2,1,0,,,", "no site" }, { "B,soon,lots,,,,", "a time" }, { "B,2,1.2.3,,,,", "no number" },
    { "B,2024-03-14,1,,,,", "not written like" }, { "B,2,1,0,1,2,3,4", "more cells" } };
  for (const auto& [row, cause] : rows)
  {
    const std::string text =
      Text("site,time,mass,duration,x,y,z\nA,1,1,0,,,\n", row, "\nC,3,1,0,,,\n");
    EXPECT_THAT(Refusal([&] { ReadLog(text.c_str()); }),
      testing::AllOf(testing::ContainsRegex("[Ll]ine 3"), HasSubstr(cause)));
  }
}

TEST(Injections, FaultsAreNamed)
{
  EXPECT_THAT(
    Refusal([] { ReadLog("site,time,mass\nA,2024-03-14,1\n", ""); }), HasSubstr("plain numbers"));
  EXPECT_THAT(
    Refusal([] { ReadLog("site,time,mass\nA,1,1\nB,2,\n"); }), HasSubstr("\"B\" has no mass"));
  EXPECT_THAT(Refusal([] { ReadLog("site,time,mass\nA,1,1\nB,,2\n"); }), HasSubstr("line 3"));
  EXPECT_THAT(Refusal([] { ReadLog("time,mass\n1,1\n"); }), HasSubstr("site, time and mass"));
}

} // namespace
} // namespace multiscale
