// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/KernelPenalty.h"

#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

constexpr int Lags = 12;

Matrix Operator(double delay, double sharpness)
{
  Matrix matrix = Matrix::Identity(Lags, Lags);
  matrix.diagonal(-1).setConstant(-1);
  matrix.diagonal() += sharpness * Vector::LinSpaced(Lags, 1 - delay, Lags - delay);
  return matrix;
}

} // namespace

TEST(KernelPenalty, TheStepForAMeetsItsOptimalityConditions)
{
  RandomEngine engine = RandomStream(1);
  std::uniform_real_distribution<double> uniform;
  std::array<int, 4> seen{};
  for (int trial = 0; trial < 400; ++trial)
  {
    // A sharpness of 0.25 at a delay of 5 makes D singular.
    const double delay = trial % 4 ? 15 * uniform(engine) : 5;
    const double sharpness = trial % 4 ? uniform(engine) : 0.25;
    const double ridge = trial % 3 ? 0.1 : 1e-10, weight = 2 * uniform(engine);
    const Matrix d = Operator(delay, sharpness);
    const Matrix metric = d.transpose() * d + ridge * Matrix::Identity(Lags, Lags);
    const Vector point = uniform(engine) * Noise(Lags, 1, engine);
    Vector kernel = point;
    KernelPenalty penalty(Lags, delay, sharpness, ridge);
    penalty.Shrink(kernel, weight);

    const double norm = std::sqrt(kernel.dot(metric * kernel)), sum = kernel.sum();
    ASSERT_NEAR(penalty.Norm(kernel), norm, 1e-7);
    ASSERT_TRUE(sum > -1e-9 && sum < 1 + 1e-9) << sum;
    if (kernel.isZero(0))
    {
      // Some multiplier of at least zero brings the point into the dual ball.
      const Vector ofOnes = metric.lu().solve(Vector::Ones(Lags));
      const Vector shifted = point.array() + std::max(-point.dot(ofOnes) / ofOnes.sum(), 0.0);
      const double dual = std::sqrt(shifted.dot(metric.lu().solve(shifted)));
      ASSERT_LE(dual, weight);
      ASSERT_NEAR(penalty.DualNorm(point), dual, 1e-4);
      ++seen[0];
      continue;
    }
    const Vector gradient = kernel - point + weight * metric * kernel / norm;
    const double multiplier = gradient.mean();
    ASSERT_LT((gradient.array() - multiplier).abs().maxCoeff(), 1e-4) << trial;
    ASSERT_TRUE(multiplier < 1e-4 || sum < 1e-9) << trial;
    ASSERT_TRUE(multiplier > -1e-4 || sum > 1 - 1e-9) << trial;
    ++seen[sum < 1e-9 ? 1 : (sum > 1 - 1e-9 ? 2 : 3)];
  }
  EXPECT_GT(*std::min_element(seen.begin(), seen.end()), 10);
}

TEST(KernelPenalty, TheClosedFormForGammaBeatsAScan)
{
  RandomEngine engine = RandomStream(2);
  for (const double least : { 0.01, 0.9 })
  {
    const Vector kernel = Bell(Lags, 1, 6, 1.5).tail(Lags) + 0.01 * Noise(Lags, 1, engine);
    const double best = BestSharpness(kernel, 6, least);
    ASSERT_GE(best, least);
    for (int step = 0; step < 200; ++step)
    {
      ASSERT_LE(
        (Operator(6, best) * kernel).norm(), (Operator(6, least + 0.01 * step) * kernel).norm());
    }
  }
}

TEST(KernelPenalty, AGaussianIsNearlyFreeAndGammaIsItsInverseVariance)
{
  const Vector kernel = Bell(80, 1, 40, 8).tail(80);
  const double sharpness = BestSharpness(kernel, 40, 0);
  EXPECT_NEAR(sharpness, 1.0 / 64, 1e-4);
  EXPECT_LT(KernelPenalty(80, 40, sharpness, 0).Norm(kernel), 0.02 * kernel.norm());
}

} // namespace multiscale
