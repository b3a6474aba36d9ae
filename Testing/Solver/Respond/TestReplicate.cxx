// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/Replicate.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

Vector Bell(double gain, double delay, double spread, Index lags)
{
  const Eigen::ArrayXd lag = Eigen::ArrayXd::LinSpaced(lags, 0, lags - 1);
  Vector kernel = (-0.5 * ((lag - delay) / spread).square()).exp();
  kernel[0] = 0;
  return gain * kernel / kernel.sum();
}

Vector Reshaped(const Vector& kernel, const KernelMoments& moments)
{
  Edge edge;
  edge.Kernel = kernel;
  edge.Replicates = Eigen::Vector3f(moments.Gain, moments.Delay, moments.Spread);
  return ReplicateKernel(edge, 0);
}

} // namespace

TEST(Replicate, TurnsOneBellIntoAnother)
{
  const Vector kernel = Reshaped(Bell(0.5, 20, 3, 40), { 0.7, 33.4, 4.5 });
  EXPECT_LT((kernel - Bell(0.7, 33.4, 4.5, kernel.size())).lpNorm<1>(), 0.04);
  EXPECT_NEAR(Moments(kernel).Gain, 0.7, 1e-6);
  EXPECT_NEAR(Moments(kernel).Delay, 33.4, 0.02);
  EXPECT_NEAR(Moments(kernel).Spread, 4.5, 0.05);
}

TEST(Replicate, KeepsAKernelWhoseMomentsItHas)
{
  const Vector kernel = Eigen::Vector4d(0.1, -0.4, 0.2, 0.11);
  EXPECT_LT((Reshaped(kernel, Moments(kernel)).head(4) - kernel).norm(), 1e-6);
}

TEST(Replicate, NeverAddsWeightAtLagZero)
{
  const Vector kernel = Reshaped(Bell(1, 3, 1, 10), { 1, 0.2, 2 });
  EXPECT_EQ(kernel[0], 0);
  EXPECT_NEAR(kernel.sum(), 1, 1e-6);
}

TEST(Replicate, StaysShortAndFiniteForWildMoments)
{
  for (const double wild : { -1e30, 1e30, Missing })
  {
    const Vector kernel = Reshaped(Bell(1, 3, 1, 10), { 2, wild, wild });
    EXPECT_LE(kernel.size(), 41);
    EXPECT_NEAR(kernel.sum(), 2, 1e-6);
  }
}

} // namespace multiscale
