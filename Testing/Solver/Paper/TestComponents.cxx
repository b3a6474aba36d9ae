// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Components.h"

#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

#include <set>

namespace multiscale
{
namespace
{

struct Chain
{
  Chain()
  {
    Record.Values = Draw(Truth, 1000, 1) / 1.5;
    Record.Positions = Truth.Positions;
    Settings.Method = FitMethod::GroupLasso;
    Settings.NumberOfComponents = 5;
    Settings.GlobalLags = 10;
    Settings.LocalLags = 1;
    Settings.Paper = { 0.1, 0.03, 0.01, 0.15 };
    Settings.Paper.StartFrom = StartKind::KMeans;
  }

  bool FindsThePartition() const
  {
    Monitor monitor;
    Summary summary;
    const Components components(Record, Settings, monitor, summary);
    std::set<std::pair<int, int>> pairings;
    for (int site = 0; site < 20; ++site)
    {
      pairings.emplace(Truth.Component[site], components.Partition()[site]);
    }
    return pairings.size() == 5;
  }

  Model Truth = ComponentChain(5, 4, 0);
  PreparedRecord Record;
  Options Settings;
};

} // namespace

TEST(Components, SeveralStartsFindThePartitionMoreOftenThanOne)
{
  Chain chain;
  int single = 0, several = 0;
  for (int seed = 0; seed < 5; ++seed)
  {
    chain.Settings.Seed = seed;
    chain.Settings.Paper.Starts = 1;
    single += chain.FindsThePartition();
    chain.Settings.Paper.Starts = 8;
    several += chain.FindsThePartition();
  }
  EXPECT_GT(several, single);
}

TEST(Components, ARandomDirectionLeavesASaddleButNotAMinimum)
{
  Chain chain;
  chain.Settings.Paper.MembershipPenalty = 0.001;
  const Equation4 problem(chain.Record, chain.Settings, { chain.Truth.Component });
  const AlternatingFit fit(chain.Record.Values, 1);
  const auto always = [](double) { return true; };
  RandomEngine engine = RandomStream(1);
  Hierarchy minimum = fit.Start(chain.Truth.Component, problem.Estimator, problem.Settings);
  // A component without sites has no gradient that would give it any.
  Hierarchy saddle = minimum;
  saddle.Membership.col(4).setZero();
  saddle.Latent.setZero();
  saddle.Global.Edges.clear();
  HierarchyOptions thorough = problem.Settings;
  thorough.Tolerance = 0;
  fit.Descend(problem.Estimator, thorough, minimum, always);
  fit.Descend(problem.Estimator, problem.Settings, saddle, always);
  ASSERT_TRUE(saddle.Membership.col(4).isZero(1e-6));

  EXPECT_FALSE(LeaveSaddle(fit, problem, engine, always, minimum));
  EXPECT_TRUE(LeaveSaddle(fit, problem, engine, always, saddle));
  fit.Descend(problem.Estimator, problem.Settings, saddle, always);
  EXPECT_NEAR(saddle.Objective.back(), minimum.Objective.back(), 0.01 * minimum.Objective.back());
}

} // namespace multiscale
