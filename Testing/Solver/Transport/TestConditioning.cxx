// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

using namespace worlds;

constexpr Index Sites = 100;
constexpr Index Steps = 4000;

std::size_t CountEdges(const Matrix& values)
{
  return Drawn(Fit(RecordOf(values, Scatter(Sites, 1)), WithoutBootstrap())).size();
}

/// Showers at one step in twenty, which every site drains at its own rate.
Matrix DrainedRain(const Matrix& ownInput)
{
  const Vector rain = 5 * (Noise(Steps, 1, 2).array() - 1.64).max(0);
  Matrix values(Steps, Sites);
  for (Index site = 0; site < Sites; ++site)
  {
    values.col(site) = Drain(rain + ownInput.col(site), std::exp(-1 / (2.0 + site * 37 % 39)));
  }
  return values;
}

} // namespace

TEST(NoTransport, IndependentNoise)
{
  EXPECT_LE(CountEdges(Noise(Steps, Sites, 3)), 3U);
}

TEST(NoTransport, RandomWalks)
{
  Matrix values = Noise(Steps, Sites, 4);
  for (auto column : values.colwise())
  {
    column = Drain(column, 1);
  }
  EXPECT_LE(CountEdges(values), 3U);
}

TEST(NoTransport, DailyCycleWhosePhaseDriftsAcrossTheMap)
{
  const Points positions = Scatter(Sites, 1);
  const Matrix cycle = Matrix::NullaryExpr(Steps, Sites,
    [&](Index t, Index site)
    { return 3 * std::sin(2 * Pi * (t / 24.0 - positions(0, site) / 200)); });
  EXPECT_LE(CountEdges(cycle + Noise(Steps, Sites, 5)), 3U);
}

TEST(NoTransport, RainThatDrainsAtEachSitesOwnRate)
{
  EXPECT_LE(CountEdges(DrainedRain(0.2 * Noise(Steps, Sites, 6))), 3U);
}

TEST(NoTransport, RainUnderMeasurementNoise)
{
  EXPECT_LE(CountEdges(DrainedRain(Matrix::Zero(Steps, Sites)) + 0.2 * Noise(Steps, Sites, 7)), 3U);
}

TEST(Conditioning, ALinkShowsThroughRainAndACycle)
{
  Matrix values = DrainedRain(0.2 * Noise(Steps, Sites, 8));
  values.col(41) += Through(InverseGaussian(0.8, 6, 2), values.col(40));
  values.colwise() += Vector(4 * Eigen::ArrayXd::LinSpaced(Steps, 0, 1000).sin());
  const Result result = Fit(RecordOf(values, Line(Sites)), WithoutBootstrap());
  EXPECT_NE(Entry(result, "CommonDrivers"), "0");
  EXPECT_EQ(Drawn(result).count({ 40, 41 }), 1U);
  EXPECT_NEAR(MomentsOf(result.Model, 40, 41).Delay, 6, 1);
}

} // namespace multiscale
