// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Kernels/History.h"
#include "Solver/Model/Network.h"
#include "Testing/Solver/Transport/Worlds.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(Passage, IsTheInverseGaussianByQuadrature)
{
  for (const auto& [delay, width] :
    { std::pair{ 0.8, 0.5 }, { 6.3, 0.3 }, { 40.0, 0.02 }, { 90.5, 0.2 } })
  {
    const Vector expected = worlds::InverseGaussian(0.7, delay, delay * width);
    const Vector kernel = KernelOf({ 0.7, delay, width }, 1000);
    const Index common = std::min(kernel.size(), expected.size());
    EXPECT_LT((kernel.head(common) - expected.head(common)).lpNorm<1>(), 2e-3) << delay;
    EXPECT_NEAR(kernel.sum(), 0.7, 1e-3) << delay;
  }
}

TEST(Passage, HasTheMomentsThatItStates)
{
  const Passage passage{ 1, 50, 0.2, 0.3, 25 };
  const KernelMoments moments = Moments(KernelOf(passage, 1000));
  EXPECT_NEAR(passage.Mean(), 57.5, 1e-9);
  EXPECT_NEAR(moments.Delay, passage.Mean(), 0.05);
  EXPECT_NEAR(moments.Spread, passage.Spread(), 0.2);
}

TEST(Passage, DerivativesMatchDifferences)
{
  constexpr double nudge = 1e-3;
  for (const Passage& passage : { Passage{ 1, 12, 0.4, 0.2, 6 }, Passage{ 1, 70, 0.03, 0.4, 3 } })
  {
    const auto padded = [](const Taps& taps, int term)
    {
      Eigen::VectorXf column = Eigen::VectorXf::Zero(301);
      column.segment(taps.First, taps.Columns.rows()) = taps.Columns.col(term);
      return column;
    };
    for (int term = 1; term < TermsWithTail; ++term)
    {
      const auto moved = [&](double by)
      {
        Passage other = passage;
        other.Delay *= term == 1 ? std::exp(by) : 1;
        other.Width *= term == 2 ? std::exp(by) : 1;
        other.TailShare += term == 3 ? by : 0;
        other.TailTime *= term == 4 ? std::exp(by) : 1;
        return padded(TapsOf(other, 1, 300), 0);
      };
      const Eigen::VectorXf slope = padded(TapsOf(passage, TermsWithTail, 300), term);
      EXPECT_LT(((moved(nudge) - moved(-nudge)) / (2 * nudge) - slope).norm(), 0.02 * slope.norm())
        << term;
    }
  }
}

TEST(History, StaysLevelAtStrayTimes)
{
  const History history(Vector::LinSpaced(50, 2, 7), 0);
  const Vector arriving = history.Arriving({ 0.5, 3, 0.3 }, Eigen::Array2d(-1e13, 1e13));
  EXPECT_NEAR(arriving(0), 1, 1e-3);
  EXPECT_NEAR(arriving(1), 3.5, 1e-2);
}

TEST(History, DeliversWhatAFullConvolutionDoes)
{
  const Vector values = 3 + worlds::Drain(worlds::Noise(3000, 1, 4), 0.95).array();
  const Eigen::ArrayXd times = Eigen::ArrayXd::LinSpaced(2501, 0, 2500);
  for (const Passage& passage : { Passage{ 2, 0.4, 0.5 }, Passage{ 2, 30, 0.3 },
         Passage{ 2, 400, 0.2, 0.2, 150 }, Passage{ 2, 900, 0.01 }, Passage{ 2, 100, 1.5 } })
  {
    const Vector expected =
      worlds::Through(KernelOf(passage, 3000), values.array() - values(0)).tail(2501).array() +
      2 * values(0);
    const Vector delivered = History(values, -499).Arriving(passage, times);
    EXPECT_LT(
      (delivered - expected).norm(), 0.02 * (expected.array() - expected.mean()).matrix().norm())
      << passage.Delay;
  }
}

} // namespace multiscale
