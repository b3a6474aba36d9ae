// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Proximal.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

void ShrinkIntoBall(Vector& row, double threshold)
{
  row -= row.cwiseMin(threshold).cwiseMax(-threshold);
  row /= std::max(row.norm(), 1.0);
}

void ShrinkGroup(const Vector& curvatures, const Eigen::Ref<const Vector>& slope, double penalty,
  Eigen::Ref<Vector> result)
{
  const double excess = slope.norm() - penalty;
  if (excess <= 0)
  {
    result.setZero();
    return;
  }
  // The result's length solves |b / (length * G + penalty)| = 1. The reciprocal of the left side is
  // concave, so Newton's method rises to the root from this lower bound.
  double length = excess / curvatures.maxCoeff();
  for (int step = 0; step < 100 && penalty > 0; ++step)
  {
    result = (length * curvatures.array() + penalty).inverse();
    const auto squares = (slope.array() * result.array()).square();
    const double sum = squares.sum();
    const double change =
      sum * (std::sqrt(sum) - 1) / (squares * result.array() * curvatures.array()).sum();
    length += change;
    if (change < 1e-7 * length)
    {
      break;
    }
  }
  result = length * slope.array() / (length * curvatures.array() + penalty);
}

void DescendProximally(const LinearMap& gram, double curvature, const Vector& slope,
  const ProximalStep& step, double startPenalty, int steps, double tolerance, Vector& point)
{
  curvature = std::max(curvature, 1e-30);
  Vector product = gram(point);
  double value = point.dot(product / 2 - slope) + startPenalty;
  Vector ahead = point, aheadProduct = product, next, nextProduct;
  int streak = 0;
  for (int taken = 0; taken < steps; ++taken)
  {
    next = ahead - (aheadProduct - slope) / curvature;
    const double penalty = step(next, 1 / curvature);
    nextProduct = gram(next);
    const double gain = value - (next.dot(nextProduct / 2 - slope) + penalty);
    const double bend = (next - ahead).dot(nextProduct - aheadProduct);
    const double distance = (next - ahead).squaredNorm();
    if (bend > curvature * distance * (1 + 1e-6) && distance > 1e-24)
    {
      curvature = std::max(1.5 * curvature, bend / distance);
      continue;
    }
    if (gain > 0)
    {
      const double momentum = streak / (streak + 3.0);
      ahead = next + momentum * (next - point);
      aheadProduct = nextProduct + momentum * (nextProduct - product);
      point.swap(next);
      product.swap(nextProduct);
      value -= gain;
    }
    if (gain > tolerance)
    {
      ++streak;
    }
    else if (streak == 0)
    {
      return;
    }
    else
    {
      // The momentum has overshot or run out. Only a plain step can tell which.
      streak = 0;
      ahead = point;
      aheadProduct = product;
    }
  }
}

} // namespace multiscale
