// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Error.h"
#include "Solver/Core/Random.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Prepare/TimeGrid.h"

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

using testing::ElementsAre;

TEST(TimeGrid, TheUsualStepSurvivesJitterAndGaps)
{
  for (int seed = 0; seed < 20; ++seed)
  {
    RandomEngine random = RandomStream(seed);
    std::uniform_real_distribution<double> unit;
    std::vector<double> jittered;
    std::vector<double> rough;
    std::vector<double> sparse;
    for (int i = 0; i < 2000; ++i)
    {
      jittered.push_back(900 * (i + 0.2 * unit(random)));
      rough.push_back(i + 0.6 * unit(random));
      if (unit(random) < 0.3)
      {
        sparse.push_back(0.01 * i);
      }
    }
    EXPECT_EQ(UsualStep(jittered, TimeScale::Seconds), 900);
    EXPECT_EQ(UsualStep(rough), 1);
    EXPECT_EQ(UsualStep(sparse), 0.01);
    EXPECT_TRUE(CoveringGrid(jittered, 900, 1).Holds(jittered));
  }
}

TEST(TimeGrid, EveryMonthOfACenturyGetsOneStep)
{
  std::vector<double> days{ 0 };
  for (int month = 0; month < 1200; ++month)
  {
    constexpr int lengths[] = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 };
    days.push_back(days.back() + lengths[month % 12] + (month % 48 == 1));
  }
  const TimeGrid grid = CoveringGrid(days, UsualStep(days), 1);
  EXPECT_EQ(grid.Count, 1201);
  EXPECT_TRUE(grid.Holds(days));
}

TEST(TimeGrid, AnOddFirstTimeDoesNotShiftTheGrid)
{
  const TimeGrid grid = CoveringGrid({ 0.6, 2, 3, 4, 5, 6 }, 1, 1);
  EXPECT_EQ(grid.Start, 1);
  EXPECT_EQ(grid.Count, 6);
}

TEST(TimeGrid, ResamplingFollowsALineAndBridgesNoGap)
{
  const std::vector<double> times{ 0, 1.3, 2.4, 3.6, 4.7, 7, 8.6, 9.4 };
  EXPECT_THAT(Resample({ times, times }, { 0, 1, 10 }),
    testing::Pointwise(testing::NanSensitiveDoubleNear(1e-12),
      std::vector<double>{ 0, 1, 2, 3, 4, 4.7, Missing, 7, Missing, 9 }));
}

TEST(TimeGrid, OnlyAFewFarTimesAreStrays)
{
  std::vector<double> times{ -1e6, 0, 1, 2, 3, 4, 300 };
  EXPECT_THAT(RemoveStrayTimes(times, 500), ElementsAre(-1e6));
  EXPECT_THAT(times, ElementsAre(0, 1, 2, 3, 4, 300));
  times = { 0, 1, 2, 1e6, 1e6 + 1, 1e6 + 2 };
  EXPECT_THAT(RemoveStrayTimes(times, 500), testing::IsEmpty());
}

TEST(Limits, WhatCannotFitIsRefused)
{
  const auto refuses = [](const char* text)
  { return testing::ThrowsMessage<Error>(testing::HasSubstr(text)); };
  EXPECT_THAT([] { RequireRoom(10, MaximumSites + 1); }, refuses("sites; the limit"));
  EXPECT_THAT([] { RequireRoom(MaximumSteps + 1, 2); }, refuses("steps; the limit"));
  EXPECT_THAT([] { RequireRoom(MaximumSteps, MaximumSites); }, refuses("GB of memory"));
  EXPECT_NO_THROW(RequireRoom(12500, 275));
}

} // namespace
} // namespace multiscale
