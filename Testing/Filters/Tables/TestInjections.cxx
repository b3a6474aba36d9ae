// SPDX-License-Identifier: BSD-3-Clause
#include "Filters/Tables/Injections.h"
#include "Testing/Filters/Tables/Reading.h"

namespace multiscale
{
namespace
{

std::vector<Injection> ReadLog(const char* text, const char* origin = "2024-03-13T06:00:00")
{
  const Folder folder;
  return ReadInjections(folder.Write("log.csv", text), origin, "hours");
}

TEST(Injections, TimesBecomeTheRecords)
{
  for (const char* text : { "site,time,mass\n007,30,2.5\n",
         "Date;Well;Mass (kg)\n14.03.2024 12:00;007;2,5\n", "site,time (days),mass\n007,1.25,2.5\n",
         "site,date,time,amount\n007,2024-03-14,12:00,2.5\n" })
  {
    EXPECT_THAT(ReadLog(text), ElementsAre(testing::FieldsAre("007", 30, 2.5))) << text;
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
