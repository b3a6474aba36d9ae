// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Monitor.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/Parallel.h"
#include "Testing/Solver/Cluster.h"

#include <gmock/gmock.h>

#include <atomic>

namespace multiscale
{
namespace
{

using testing::Each;

void ThreeRounds(const std::function<void(Index)>& task)
{
  for (int round = 0; round < 3; ++round)
  {
    Distribute(7,
      [&](Index index)
      {
        task(7 * round + index);
        return 0;
      });
  }
}

} // namespace

TEST(Distribute, RunsEachTaskOnceAndGivesEveryRankAllResults)
{
  for (const int ranks : { 1, 2, 3 })
  {
    for (const Index count : { 0, 2, 10 })
    {
      std::atomic<int> runs{ 0 };
      const auto task = [&](Index index)
      {
        ++runs;
        return Vector(Vector::Constant(index, 0.5));
      };
      const auto work = [&](int)
      {
        const std::vector<Vector> results = Distribute(count, task);
        for (Index index = 0; index < count; ++index)
        {
          EXPECT_EQ(results.at(index).sum(), 0.5 * index);
        }
      };
      EXPECT_THAT(Cluster().Run(ranks, work), Each("done"));
      EXPECT_EQ(runs, count);
    }
  }
}

TEST(Distribute, InnerLoopsStayOnTheirRank)
{
  const auto inner = [](Index count)
  { return Distribute(count, [](Index i) { return i; }).back(); };
  const auto work = [&](int rank)
  {
    EXPECT_THAT(
      Distribute(3, [&](Index i) { return inner(i + 1); }), testing::ElementsAre(0, 1, 2));
    ParallelFor(rank + 1, [&](Index) { EXPECT_EQ(inner(5), 4); });
    EXPECT_TRUE(OnAnyRank(rank == 1));
    EXPECT_FALSE(OnAnyRank(false));
  };
  EXPECT_THAT(Cluster().Run(3, work), Each("done"));
}

TEST(Distribute, AnErrorOnOneRankEndsAll)
{
  const auto inTask = [](int)
  { ThreeRounds([](Index task) { return task == 8 ? throw Error("No room.") : 0; }); };
  EXPECT_THAT(Cluster().Run(3, inTask), Each("No room."));

  const auto outside = [](int rank)
  { rank == 2 ? throw Error("No file.") : ThreeRounds([](Index) {}); };
  EXPECT_THAT(Cluster().Run(3, outside), Each("No file."));
}

TEST(Distribute, AnAbortOnOneRankEndsAll)
{
  const auto work = [](int rank)
  {
    Monitor monitor(
      [&](const Progress&) { return rank == 0 ? Verdict::Abort : Verdict::Continue; });
    ThreeRounds([](Index) {});
    monitor.Advance(0.5);
    ThreeRounds([](Index) {});
  };
  EXPECT_THAT(Cluster().Run(2, work), Each(Aborted().what()));
}

TEST(Distribute, ATimeLimitOnOneRankHoldsForAll)
{
  const auto work = [](int rank)
  { EXPECT_TRUE(Monitor({}, rank == 1 ? 1e-12 : 0).ShouldFinish()); };
  EXPECT_THAT(Cluster().Run(2, work), Each("done"));
}

TEST(Distribute, RanksThatPartWaysGetAnErrorInsteadOfWaiting)
{
  const auto work = [](int rank) { rank == 0 ? ThreeRounds([](Index) {}) : void(); };
  EXPECT_THAT(Cluster().Run(2, work), Each(testing::HasSubstr("different results")));
}

} // namespace multiscale
