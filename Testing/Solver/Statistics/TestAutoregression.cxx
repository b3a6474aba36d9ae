// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/Autoregression.h"

#include "Solver/Core/Random.h"

#include <gtest/gtest.h>

#include <cmath>

namespace multiscale
{

TEST(Autoregression, SolvesTheYuleWalkerEquations)
{
  // The autocorrelations of x[t] = 0.5 x[t - 1] + 0.3 x[t - 2] + e[t].
  Signal correlations(7);
  correlations.head(2) << 1, 0.5 / 0.7;
  for (Index lag = 2; lag < correlations.size(); ++lag)
  {
    correlations(lag) = 0.5 * correlations(lag - 1) + 0.3 * correlations(lag - 2);
  }
  const Whitener whitener = FitWhitener(correlations, 1000);
  ASSERT_EQ(whitener.Taps.size(), 3);
  EXPECT_TRUE(whitener.Taps.isApprox(Signal{ { 1, -0.5, -0.3 } }, 1e-3F));
  EXPECT_NEAR(whitener.Variance, 1 - 0.5 * correlations(1) - 0.3 * correlations(2), 1e-3);
  EXPECT_TRUE(IsStable(whitener.Taps));
  EXPECT_FALSE(IsStable(Signal{ { 1, -0.8, -0.3 } }));
}

TEST(Autoregression, AFewGapsDoNotUpsetASmoothSeries)
{
  RandomEngine engine = RandomStream(2);
  std::normal_distribution<float> normal;
  const Signal noise = Signal::NullaryExpr(20'000, [&] { return normal(engine); });
  Signal series = Unfilter(noise, Signal{ { 1, -1.495, 0.4975 } });
  series(Eigen::seq(7, Eigen::last, 91)).setConstant(Missing);
  const Whitener whitener = FitWhitenerToSeries(series, 4);
  EXPECT_NEAR(whitener.Taps(1), -1.495, 0.03);
  EXPECT_NEAR(whitener.Variance, 1, 0.05);
}

TEST(Autoregression, PredictsAcrossAMissingStep)
{
  const Signal errors = Innovate(Signal{ { 9, 4, Missing, 3, 2 } }, Signal{ { 1, -0.5 } });
  EXPECT_EQ(errors(0), 0);
  EXPECT_EQ(errors(1), -0.5);
  EXPECT_TRUE(std::isnan(errors(2)));
  EXPECT_EQ(errors(3), 3 - 0.25 * 4);
  EXPECT_EQ(errors(4), 0.5);
}

} // namespace multiscale
