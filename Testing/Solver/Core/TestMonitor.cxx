// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Monitor.h"
#include "Solver/Parallel/Parallel.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace multiscale
{

TEST(Monitor, ReportsRisingFractionsOnTheCallersThread)
{
  std::vector<double> seen;
  const auto caller = std::this_thread::get_id();
  Monitor monitor(
    [&](const Progress& progress)
    {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      seen.push_back(progress.Fraction);
      return Verdict::Continue;
    });
  monitor.Stage("first", 0.4);
  ParallelFor(1000, [&](std::ptrdiff_t task) { monitor.Advance(task / 1000.0); });
  monitor.Stage("second", 1);
  monitor.Advance(0.5);
  EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end()));
  EXPECT_DOUBLE_EQ(seen.back(), 0.7);
}

TEST(Monitor, AbortUnwindsAParallelLoop)
{
  Monitor monitor([](const Progress&) { return Verdict::Abort; });
  EXPECT_THROW(ParallelFor(1000, [&](std::ptrdiff_t) { monitor.Advance(0); }), Aborted);
}

TEST(Monitor, FinishCountsOnlyOnceWorkIsSkipped)
{
  Monitor monitor([](const Progress&) { return Verdict::Finish; });
  monitor.Stage("only", 1);
  EXPECT_FALSE(monitor.FinishedEarly());
  EXPECT_TRUE(monitor.ShouldFinish());
  EXPECT_TRUE(monitor.FinishedEarly());
}

} // namespace multiscale
