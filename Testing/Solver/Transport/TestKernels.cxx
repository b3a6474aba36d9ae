// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Kernels/Kernels.h"

#include "Solver/Model/Network.h"

#include <gtest/gtest.h>

#include <cmath>

namespace multiscale
{

TEST(Kernels, HaveTheMomentsOfTheirShape)
{
  for (const Shape& shape :
    { Shape{ 3.3, 0.3 }, Shape{ 40, 0.02 }, Shape{ 12, 0.6 }, Shape{ 30, 0.2, 0.3 } })
  {
    const KernelMoments moments = Moments(Discretise(shape, 400, true).cast<double>());
    EXPECT_NEAR(moments.Gain, 1, 1e-5);
    EXPECT_NEAR(moments.Delay, shape.Delay, 2e-3 * shape.Delay);
    // Splitting each time between two lags adds a sixth to the variance.
    const double spread = std::sqrt(std::pow(shape.Width * shape.Delay, 2) + 1.0 / 6);
    EXPECT_NEAR(moments.Spread, spread, 0.01 * spread);
  }
}

TEST(Kernels, BecomeGaussianAsTheSkewVanishes)
{
  const Signal kernel = Discretise({ 50, 0.16, 1e-3 }, 100, false);
  for (int lag = 30; lag <= 70; ++lag)
  {
    EXPECT_NEAR(
      kernel(lag), std::exp(-0.5 * std::pow((lag - 50) / 8.0, 2)) / (8 * std::sqrt(2 * Pi)), 2e-4);
  }
}

TEST(Kernels, TheGridComesCloseToEveryShape)
{
  const ShapeGrid grid(95, false);
  EXPECT_TRUE(grid.Kernels.col(0).isZero(0));
  for (int rung = 0; rung < 30; ++rung)
  {
    for (const double width : { 0.08, 0.2, 0.4, 0.9 })
    {
      const Signal kernel = grid.Kernel({ std::pow(1.15, rung), width }).normalized();
      EXPECT_GT((grid.Kernels.rowwise().normalized() * kernel).maxCoeff(), 0.93);
    }
  }
}

} // namespace multiscale
