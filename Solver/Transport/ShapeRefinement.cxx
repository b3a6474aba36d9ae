// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/ShapeRefinement.h"

#include <Eigen/Cholesky>

namespace multiscale
{
namespace
{

/// The step of Shape::Moved that the linearised problem asks for, or zero if it gains little.
Eigen::Array3d GaussNewtonStep(
  const LinkSet& set, const LinkSet::Solution& others, int candidate, const Link& link, int count)
{
  auto [gram, match] = set.Project(others, candidate, set.Grid.KernelAndSlopes(link.Shape, count));
  gram.diagonal().tail(count).array() += 1e-5 * gram(0, 0);
  const Vector weights = gram.ldlt().solve(match);
  Eigen::Array3d step = Eigen::Array3d::Zero();
  const bool worthwhile = weights(0) > 0 && weights.dot(match) > link.Evidence + 0.5;
  for (int number = 0; worthwhile && number < count; ++number)
  {
    step(number) = weights(1 + number) / weights(0);
  }
  return step / std::max(1.0, step.abs().maxCoeff() / 0.7);
}

} // namespace

int FreeShapeNumbers(double evidence)
{
  return evidence > 4 * SharpEvidence ? 3 : 2;
}

void RefineShape(const LinkSet& set, const LinkSet::Solution& others, int candidate, Link& link)
{
  for (int iteration = 0; iteration < 8; ++iteration)
  {
    Eigen::Array3d step =
      GaussNewtonStep(set, others, candidate, link, FreeShapeNumbers(link.Evidence));
    const Shape unbounded = link.Shape.Moved(step);
    if (step(2) != 0 && set.Grid.Clamp(unbounded).Skew == link.Shape.Skew)
    {
      step = GaussNewtonStep(set, others, candidate, link, 2); // The skew is at its bound.
    }
    const double before = link.Evidence;
    for (int halving = 0; halving < 2 && link.Evidence == before && !step.isZero(0); ++halving)
    {
      const Shape shape = set.Grid.Clamp(link.Shape.Moved(step / (1 + 2 * halving)));
      const Signal kernel = set.Grid.Kernel(shape);
      const double evidence = set.Evidence(others, candidate, kernel);
      if (evidence > before)
      {
        link.Shape = shape;
        link.Kernel = kernel;
        link.Evidence = evidence;
      }
    }
    if (link.Evidence < before + 3)
    {
      return;
    }
  }
}

} // namespace multiscale
