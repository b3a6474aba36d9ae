// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/AlternatingFit.h"

#include "Solver/Paper/GlobalKernels.h"
#include "Solver/Parallel/Parallel.h"
#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

struct Problem
{
  explicit Problem(int steps, double localGain = 0)
    : Truth(ComponentChain(3, 5, localGain))
    , Values(Draw(Truth, steps, 1))
  {
    Estimator.Lags = 10;
    Estimator.Weight = 0.05;
    Estimator.Delays = Matrix::Constant(3, 3, 5);
    Estimator.Ridge = 0.3;
    Options.OwnLags = 2;
    Options.LatentWeight = 0.5;
    Options.OwnLagPenalty = 0.005;
    Options.MembershipPenalty = 0.02;
    Options.MaximumIterations = 30;
    Options.Tolerance = 0;
  }

  Hierarchy Fit(const std::vector<int>& partition) const
  {
    Monitor monitor;
    return FitHierarchy(Values, partition, Estimator, Options, monitor);
  }

  Model Truth;
  Series Values;
  GlobalKernels Estimator;
  HierarchyOptions Options;
};

/// Equation 4, term by term.
double ObjectiveByHand(const Problem& problem, const Hierarchy& fit)
{
  const Index steps = problem.Values.rows();
  const Matrix y = problem.Values.cast<double>(), x = fit.Latent.cast<double>();
  const Matrix v = y.bottomRows(steps - 2) - x.bottomRows(steps - 2) * fit.Membership.transpose() -
    y.middleRows(1, steps - 2) * fit.OwnLags.row(0).asDiagonal() -
    y.topRows(steps - 2) * fit.OwnLags.row(1).asDiagonal();
  Matrix u = Matrix::Zero(steps + 10, 3);
  u.topRows(steps) = x;
  for (Index lag = 1; lag <= 10; ++lag)
  {
    for (Index k = 0; k < 3; ++k)
    {
      const Vector& own = fit.Global.Nodes[k].OwnLags;
      u.col(k).segment(lag, steps) -= (own.size() > 0 ? own(lag - 1) : 0) * x.col(k);
    }
    for (const Edge& edge : fit.Global.Edges)
    {
      u.col(edge.Target).segment(lag, steps) -= edge.Kernel(lag) * x.col(edge.Source);
    }
  }
  const HierarchyOptions& options = problem.Options;
  return (v.squaredNorm() + options.LatentWeight * u.squaredNorm()) / (2 * (steps - 2)) +
    options.LatentWeight * problem.Estimator.Penalty(fit.Global) +
    options.OwnLagPenalty * fit.OwnLags.colwise().norm().sum() +
    options.MembershipPenalty * fit.Membership.lpNorm<1>();
}

} // namespace

TEST(AlternatingFit, TheObjectiveNeverRises)
{
  for (int variant = 0; variant < 8; ++variant)
  {
    Problem problem(600, 0.4);
    problem.Options.ExpectationMaximization = variant & 1;
    if (variant & 2)
    {
      problem.Estimator.Delays = Matrix();
    }
    RandomEngine engine = RandomStream(variant);
    for (int gap = 0; gap < 40 && (variant & 4); ++gap)
    {
      problem.Values.col(gap % 15).segment(engine() % 560, gap).setConstant(Missing);
    }
    const std::vector<double> objective =
      problem.Fit({ 0, 0, 0, 1, 2, 1, 1, 1, 0, 2, 2, 2, 2, 0, 1 }).Objective;
    EXPECT_LT(objective.back(), 0.95 * objective.front());
    for (std::size_t at = 1; at < objective.size(); ++at)
    {
      ASSERT_LE(objective[at], objective[at - 1] * (1 + 2e-6)) << variant << " at " << at;
    }
  }
}

TEST(AlternatingFit, WithoutEMTheObjectiveIsEquation4)
{
  Problem problem(500);
  problem.Options.ExpectationMaximization = false;
  const Hierarchy fit = problem.Fit(problem.Truth.Component);
  EXPECT_NEAR(fit.Objective.back(), ObjectiveByHand(problem, fit), 1e-5 * fit.Objective.back());
  EXPECT_LE(fit.Membership.rowwise().norm().maxCoeff(), 1 + 1e-12);
}

TEST(AlternatingFit, TheForecastVarianceOfTheTrueModelIsKolmogorovs)
{
  const Problem problem(20000);
  Hierarchy truth;
  truth.Membership = problem.Truth.Membership;
  truth.OwnLags = Matrix::Constant(1, 15, 0.3);
  truth.Global = problem.Truth.Global;
  double logVariance = 0;
  for (int bin = 0; bin < 64; ++bin)
  {
    logVariance += std::log(Spectrum(problem.Truth, Pi * (bin + 0.5) / 64).determinant().real());
  }
  EXPECT_NEAR(AlternatingFit(problem.Values, 1).ForecastVariance(truth, 0.5, 10),
    std::exp(logVariance / 64 / 15), 0.005);
}

TEST(AlternatingFit, MendsAWrongStartWithAThirdOfTheValuesMissing)
{
  Problem problem(3000);
  RandomEngine engine = RandomStream(2);
  problem.Values =
    problem.Values.unaryExpr([&](float value) { return engine() % 3 ? value : NAN; }).eval();
  const Hierarchy fit = problem.Fit({ 0, 0, 0, 0, 2, 1, 1, 1, 1, 0, 2, 2, 2, 2, 1 });
  // The penalties, not the data, set the common scale of Z.
  const Matrix scaled = fit.Membership * 15 / fit.Membership.sum();
  EXPECT_LT((scaled - problem.Truth.Membership).lpNorm<Eigen::Infinity>(), 0.1);
}

TEST(AlternatingFit, KeepsAPartitionAndFindsTheWeights)
{
  Problem problem(4000);
  problem.Options = {};
  problem.Options.KeepPartition = true;
  problem.Options.MaximumIterations = 10;
  std::vector<int> partition = problem.Truth.Component;
  partition[14] = -1;
  const Hierarchy fit = problem.Fit(partition);
  EXPECT_EQ((fit.Membership.array() != 0).count(), 14);
  EXPECT_NEAR(fit.SiteVariance.head(14).mean(), 0.5, 0.03);
}

TEST(AlternatingFit, GivesTheSameResultOnAnyNumberOfThreads)
{
  const Problem problem(2000);
  Hierarchy alone;
  WithThreads(1, [&] { alone = problem.Fit(problem.Truth.Component); });
  EXPECT_EQ(alone.Objective, problem.Fit(problem.Truth.Component).Objective);
}

} // namespace multiscale
