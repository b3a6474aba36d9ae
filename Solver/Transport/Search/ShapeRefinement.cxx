// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/ShapeRefinement.h"

#include <Eigen/Cholesky>

namespace multiscale
{
namespace
{

/// The chi-square that a skew of its own must earn.
constexpr double SkewPenalty = 50;

/// Weight at lag 0 is tried for a kernel with this share at lag 1, and must earn this chi-square.
constexpr float EarlyShare = 0.5F;
constexpr double SameStepPenalty = 4;

/// The solution of the linearised problem.
struct Step
{
  Eigen::Array3d Move = Eigen::Array3d::Zero();
  double Evidence = 0;
};

Step Solve(const Matrix& gram, const Vector& match, int numbers)
{
  const Vector weights =
    gram.topLeftCorner(1 + numbers, 1 + numbers).ldlt().solve(match.head(1 + numbers));
  Step step;
  for (int number = 0; weights(0) > 0 && number < numbers; ++number)
  {
    step.Move(number) = weights(1 + number) / weights(0);
  }
  step.Move /= std::max(1.0, step.Move.abs().maxCoeff() / LongestShapeStep);
  step.Evidence = weights.dot(match.head(1 + numbers));
  return step;
}

/// The argument of Shape::Moved, or zero if no move gains much.
Eigen::Array3d GaussNewtonStep(
  const LinkSet& set, const LinkSet::Solution& others, int candidate, const Link& link)
{
  // The skew holds a few percent of a link's evidence at most.
  const int numbers = link.Evidence > 20 * SkewPenalty ? 3 : FreeShapeNumbers(link.Shape);
  auto [gram, match] =
    set.Project(others, candidate, set.Grid.KernelAndSlopes(link.Shape, numbers));
  gram.diagonal().tail(numbers).array() += 1e-5 * gram(0, 0);
  Step step = Solve(gram, match, 2);
  if (numbers == 3)
  {
    const Step skewed = Solve(gram, match, 3);
    const bool moves = set.Grid.Clamp(link.Shape.Moved(skewed.Move)).Skew != link.Shape.Skew;
    const double penalty = FreeShapeNumbers(link.Shape) == 3 ? 0 : SkewPenalty;
    step = moves && skewed.Evidence > step.Evidence + penalty ? skewed : step;
  }
  return step.Evidence > link.Evidence + 0.1 ? step.Move : Eigen::Array3d::Zero();
}

void Climb(const LinkSet& set, const LinkSet::Solution& others, int candidate, Link& link)
{
  for (int iteration = 0; iteration < 8; ++iteration)
  {
    const Eigen::Array3d step = GaussNewtonStep(set, others, candidate, link);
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
    if (link.Evidence < before + 1)
    {
      return;
    }
  }
}

} // namespace

int FreeShapeNumbers(const Shape& shape)
{
  return shape.Skew == 1 ? 2 : 3;
}

void RefineShape(const LinkSet& set, const LinkSet::Solution& others, int candidate, Link& link)
{
  Climb(set, others, candidate, link);
  if (set.Grid.RefinesToSameStep && !link.Shape.SameStep && link.Kernel(1) > EarlyShare)
  {
    Link early = link;
    early.Shape.SameStep = true;
    early.Kernel = set.Grid.Kernel(early.Shape);
    early.Evidence = set.Evidence(others, candidate, early.Kernel);
    Climb(set, others, candidate, early);
    link = early.Evidence > link.Evidence + SameStepPenalty ? early : link;
  }
}

} // namespace multiscale
