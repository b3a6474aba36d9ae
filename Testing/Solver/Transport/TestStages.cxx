// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include "Solver/Model/Velocity.h"
#include "Solver/Transport/Drivers/Detrending.h"
#include "Solver/Transport/Drivers/Diagnosis.h"
#include "Solver/Transport/Drivers/SuddenDriver.h"
#include "Solver/Transport/Search/FlowPrior.h"
#include "Solver/Transport/Select/EdgeSelection.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

using namespace worlds;

PreparedRecord Prepared(const Matrix& values)
{
  Summary notes;
  return Prepare(RecordOf(values, Line(values.cols())), {}, notes);
}

/// Adds a link with a gain of a half.
void Join(int source, TargetFit& fit, const Signal& kernel, double logOdds)
{
  fit.Candidates.push_back(source);
  fit.Links.push_back({ source, {}, kernel, 0.5, 2 * logOdds, logOdds });
  fit.Probability = Signal::Ones(fit.Links.size());
  fit.MeanKernels.conservativeResize(kernel.size(), fit.Links.size());
  fit.MeanKernels.rightCols(1) = 0.5 * kernel;
}

} // namespace

TEST(Diagnosis, TellsADriverFromFlowAndFindsLateAnswers)
{
  const Matrix own = Noise(4000, 6, 1);
  EXPECT_EQ(Diagnose(Prepared(own)).Sharing, Sharing::None);
  const Diagnosis driven = Diagnose(Prepared(own.colwise() + Vector(Noise(4000, 1, 2))));
  EXPECT_EQ(driven.Sharing, Sharing::Weak);
  EXPECT_NEAR(driven.Simultaneity, 0, 0.1);
  const Diagnosis fast = Diagnose(Prepared(Chain({ 5, PureDelay(1, 0) }, 4000, 3)));
  EXPECT_EQ(fast.Sharing, Sharing::None);
  EXPECT_GT(fast.Simultaneity, 0.5);
  EXPECT_NEAR(
    Diagnose(Prepared(Chain({ 5, InverseGaussian(0.9, 200, 30) }, 6000, 4))).UsualLag, 200, 40);
}

TEST(Detrending, TakesOutATrendAndSeasonsOfAVagueLength)
{
  const Eigen::ArrayXf time = Eigen::ArrayXf::LinSpaced(730, 0, 729);
  const Signal noise = Noise(730, 1, 1).cast<float>();
  Signal series = noise.array() + time / 50 + 10 * (2 * Pi * time / 365).cos();
  Detrender(730, false, { 1 / 380.0 }).Apply(series);
  EXPECT_LT((series - noise).norm(), 0.2 * noise.norm());
}

TEST(SuddenDriver, HasTheErrorOfLeastSquaresForANormalDriverAndFarLessForShowers)
{
  constexpr Index Steps = 5000, Sites = 4;
  const Matrix own = Noise(Steps, Sites, 1);
  const auto errors = [&](const Vector& driver)
  {
    SuddenDriver found;
    for (int update = 0; update < 8; ++update)
    {
      found.Update({}, Sites, Steps, 5,
        [&](Index site) -> SuddenDriver::Witness {
          return { (driver + own.col(site)).cast<float>(), Signal::Ones(1) };
        });
    }
    return std::pair(
      MeanSquare(Centred(found.Mean - driver.cast<float>())), found.ErrorFilter.squaredNorm());
  };
  const auto [normal, expected] = errors(Noise(Steps, 1, 2));
  EXPECT_NEAR(normal, 1.0 / (1 + Sites), 0.015);
  EXPECT_NEAR(expected, 1.0 / (1 + Sites), 0.015);
  EXPECT_LT(errors(25 * (Noise(Steps, 1, 3).array() - 2.33).max(0)).first, normal / 5);
}

TEST(FlowPrior, ExpectsAMissingLinkToRunLikeTheOthers)
{
  constexpr int Sites = 12, Gap = 6;
  const ShapeGrid grid(47, false);
  std::vector<SourcePool> pools(Sites);
  std::vector<TargetFit> fits(Sites);
  for (int site = 1; site + 1 < Sites; ++site)
  {
    pools[site].Add(site - 1, 0);
    pools[site].Add(site + 1, 0);
    if (site != Gap)
    {
      Join(site - 1, fits[site], grid.Kernel({ 10, 0.3 }), 100);
    }
  }
  const Points positions = Line(Sites);
  FlowPrior prior(positions, pools);
  EXPECT_EQ(prior.LogOdds(Gap, 0), prior.LogOdds(Gap, 1));
  prior.Learn(fits, Sites);
  EXPECT_GT(prior.LogOdds(Gap, 0), prior.LogOdds(Gap, 1) + 2);
  Index likeliest = 0;
  prior.For(Gap, { Gap - 1 }, grid).LogOdds.col(0).maxCoeff(&likeliest);
  EXPECT_NEAR(grid.Shapes[likeliest].Delay, 10, 2);
}

TEST(EdgeSelection, StopsAtTheFalseDiscoveryRate)
{
  // These are false with probabilities of 0.00005, 0.018 and 0.12.
  std::vector<TargetFit> fits(4);
  for (const auto& [source, logOdds] : { std::pair(0, 10), { 1, 4 }, { 2, 2 } })
  {
    Join(source, fits[3], Signal::Unit(3, 1), logOdds);
  }
  EXPECT_EQ(LeastLogOdds(fits), 2);
  fits[3].LowerOdds(1, 4);
  EXPECT_NEAR(fits[3].MeanKernels.col(1).sum(), 0.5 * 0.5 * (1 + std::exp(-4)), 1e-5);
}

TEST(EdgeSelection, PostponesOnlyTheEdgeThatClosesACycleAtLagZero)
{
  std::vector<TargetFit> fits(3);
  for (const int site : { 0, 1, 2 })
  {
    Join(site, fits[(site + 1) % 3], Signal::Constant(2, 0.5), 100 - site);
  }
  const Matrix values = Noise(50, 3, 1);
  const Knowledge none(RecordOf(values, Line(3)), Prepared(values), {});
  const Network network = EdgeSelection{ Vector::Ones(3) }.Select(fits, {}, none);
  ASSERT_EQ(network.Edges.size(), 3U);
  for (const Edge& edge : network.Edges)
  {
    EXPECT_EQ(edge.Kernel(0), edge.Source == 2 ? 0 : 0.25);
    EXPECT_EQ(edge.Kernel.sum(), 0.5);
  }
}

TEST(Velocity, IsThatOfTheEdgesInAFlowAndNoneInPureDiffusion)
{
  EXPECT_NEAR(EstimateVelocity(Joining(3, ChainEdges(3)), Line(3))(0, 1), 5, 1e-9);
  const Network bothWays = Joining(3, { { 0, 1 }, { 1, 0 }, { 1, 2 }, { 2, 1 } });
  EXPECT_TRUE(EstimateVelocity(bothWays, Line(3)).isZero());
}

} // namespace multiscale
