// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Proximal.h"

#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

/// How far `row` is from stationary under an l1 penalty in the unit ball, where `pull` is minus the
/// gradient of the smooth part.
double BallViolation(const Vector& row, const Vector& pull, double penalty)
{
  const Vector rest = pull - penalty * row.cwiseSign();
  const double multiplier = row.norm() > 1 - 1e-9 ? std::max(rest.dot(row), 0.0) : 0;
  const Eigen::ArrayXd miss = (rest - multiplier * row).array().abs();
  return std::max((row.array() == 0).select(miss - penalty, miss).maxCoeff(), row.norm() - 1);
}

} // namespace

TEST(Proximal, TheStepForZMeetsItsOptimalityConditions)
{
  RandomEngine engine = RandomStream(1);
  for (int trial = 0; trial < 100; ++trial)
  {
    const Vector point = 0.02 * trial * Noise(6, 1, engine);
    Vector row = point;
    ShrinkIntoBall(row, 0.3);
    ASSERT_LT(BallViolation(row, point - row, 0.3), 1e-12);
  }
}

TEST(Proximal, TheStepForAGroupMeetsItsOptimalityConditions)
{
  RandomEngine engine = RandomStream(2);
  for (int trial = 0; trial < 100; ++trial)
  {
    const Vector curvatures = (4 * Noise(6, 1, engine)).array().exp(), slope = Noise(6, 1, engine);
    const double penalty = 0.04 * trial;
    Vector lags(6);
    ShrinkGroup(curvatures, slope, penalty, lags);
    const Vector pull = slope - curvatures.cwiseProduct(lags);
    ASSERT_LT(
      lags.isZero(0) ? pull.norm() - penalty : (pull - penalty * lags.normalized()).norm(), 1e-8);
  }
}

TEST(Proximal, AcceleratedStepsReachTheOptimum)
{
  RandomEngine engine = RandomStream(3);
  for (int trial = 0; trial < 20; ++trial)
  {
    const Matrix design = Noise(9, 8, engine), gram = design.transpose() * design;
    const Vector slope = 0.2 * trial * Noise(8, 1, engine);
    const ProximalStep step = [](Vector& point, double size)
    {
      ShrinkIntoBall(point, size);
      return point.lpNorm<1>();
    };
    Vector row = Vector::Zero(8);
    DescendProximally(
      [&](const Vector& v) -> Vector { return gram * v; }, 1, slope, step, 0, 1000, 0, row);
    ASSERT_LT(BallViolation(row, slope - gram * row, 1), 1e-5);
  }
}

} // namespace multiscale
