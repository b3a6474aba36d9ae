// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/GroupLasso.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Hierarchy/Proximal.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <utility>

namespace multiscale
{
namespace
{

/// Covers the rounding error of sums in single precision, so that the problem stays convex.
constexpr float Ridge = 2e-6F;

void DropZeros(SiteKernels& fit)
{
  Index kept = 0;
  for (Index s = 0; s < fit.Kernels.cols(); ++s)
  {
    if (!fit.Kernels.col(s).isZero(0))
    {
      fit.Sources[kept] = fit.Sources[s];
      fit.Kernels.col(kept++) = fit.Kernels.col(s);
    }
  }
  fit.Sources.resize(kept);
  fit.Kernels.conservativeResize(Eigen::NoChange, kept);
}

/// Anderson's extrapolation from successive iterates (the columns) of a linear contraction.
Vector Extrapolate(const Matrix& iterates)
{
  const Index count = iterates.cols() - 1;
  const Matrix steps = iterates.rightCols(count) - iterates.leftCols(count);
  Matrix gram = steps.transpose() * steps;
  gram.diagonal() *= 1 + 1e-8;
  const Vector weights = gram.llt().solve(Vector::Ones(count));
  return iterates.rightCols(count) * (weights / weights.sum());
}

} // namespace

GroupLasso::GroupLasso(LagStatistics statistics, Index sources)
  : Sums(std::move(statistics))
  , Bases(sources)
  , Curvatures(sources)
{
  ParallelFor(sources,
    [&](Index source)
    {
      Eigen::MatrixXf block(this->Sums.Lags(), this->Sums.Lags());
      this->Sums.Gram(source, source, block);
      const Eigen::SelfAdjointEigenSolver<Matrix> eigen(block.cast<double>());
      this->Bases[source] = eigen.eigenvectors();
      this->Curvatures[source] = eigen.eigenvalues().array().max(0) + Ridge;
    });
}

SiteKernels GroupLasso::Solve(int response, const std::vector<int>& candidates, double penalty,
  const Effort& effort, SiteKernels fit, Monitor& monitor) const
{
  fit.Kernels.conservativeResize(this->Sums.Lags(), fit.Sources.size());
  fit.Converged = false;
  for (int round = 0; round < effort.Rounds && !fit.Converged; ++round)
  {
    monitor.Advance(0);
    // The first round only admits, and the second finds the strongest sources.
    if (round > 1 && monitor.ShouldFinish())
    {
      break;
    }
    const bool settled = this->Sweep(response, penalty, effort, fit);
    DropZeros(fit);
    fit.Converged = round + 1 < effort.Rounds &&
      !this->Admit(response, candidates, penalty * (1 + effort.Tolerance), fit) && settled;
  }
  DropZeros(fit);
  return fit;
}

bool GroupLasso::Admit(
  int response, const std::vector<int>& candidates, double limit, SiteKernels& fit) const
{
  const Eigen::MatrixXf slopes =
    this->Sums.ResidualSlopes(response, candidates, fit.Sources, fit.Kernels.cast<float>());
  std::vector<std::pair<double, int>> violations;
  for (Index c = 0; c < slopes.cols(); ++c)
  {
    if (slopes.col(c).norm() > limit &&
      std::find(fit.Sources.begin(), fit.Sources.end(), candidates[c]) == fit.Sources.end())
    {
      violations.emplace_back(-slopes.col(c).norm(), candidates[c]);
    }
  }
  std::sort(violations.begin(), violations.end());
  violations.resize(std::min(violations.size(), 2 * fit.Sources.size() + 4));
  for (const auto& violation : violations)
  {
    fit.Sources.push_back(violation.second);
  }
  fit.Kernels.conservativeResizeLike(Matrix::Zero(slopes.rows(), fit.Sources.size()));
  return !violations.empty();
}

bool GroupLasso::Sweep(int response, double penalty, const Effort& effort, SiteKernels& fit) const
{
  const Index lags = fit.Kernels.rows(), count = fit.Kernels.cols();
  Eigen::MatrixXf gram(lags * count, lags * count), block(lags, lags);
  Eigen::VectorXf slopes(lags * count);
  for (Index a = 0; a < count; ++a)
  {
    slopes.segment(a * lags, lags) = this->Sums.Slope(response, fit.Sources[a]);
    for (Index b = a; b < count; ++b)
    {
      this->Sums.Gram(fit.Sources[b], fit.Sources[a], block);
      gram.block(b * lags, a * lags, lags, lags) = block;
      gram.block(a * lags, b * lags, lags, lags) = block.transpose();
    }
  }
  gram.diagonal().array() += Ridge;
  const auto pullAt = [&](const Matrix& kernels) -> Eigen::VectorXf
  { return slopes - gram * kernels.reshaped().cast<float>(); };
  const auto objective = [&](const Matrix& kernels, const Eigen::VectorXf& pull)
  {
    return penalty * kernels.colwise().norm().sum() -
      kernels.reshaped().dot((slopes + pull).cast<double>()) / 2;
  };

  Eigen::VectorXf pull = pullAt(fit.Kernels), change(lags);
  Vector slope(lags), rotated(lags), kernel(lags);
  Matrix iterates(lags * count, 6);
  for (int sweep = 0; sweep < effort.Sweeps; ++sweep)
  {
    double worst = 0;
    for (Index s = 0; s < count; ++s)
    {
      const Matrix& basis = this->Bases[fit.Sources[s]];
      const Vector& curvatures = this->Curvatures[fit.Sources[s]];
      const Vector before = basis.transpose() * fit.Kernels.col(s);
      kernel = pull.segment(s * lags, lags).cast<double>();
      slope.noalias() = basis.transpose() * kernel;
      slope += curvatures.cwiseProduct(before);
      ShrinkGroup(curvatures, slope, penalty, rotated);
      kernel.noalias() = basis * rotated;
      change = (kernel - fit.Kernels.col(s)).cast<float>();
      if (!change.isZero(0))
      {
        worst = std::max(worst, curvatures.cwiseProduct(rotated - before).norm());
        fit.Kernels.col(s) = kernel;
        pull.noalias() -= gram.middleCols(s * lags, lags) * change;
      }
    }
    if (worst <= std::max<double>(effort.Tolerance * penalty, Ridge))
    {
      return true;
    }
    iterates.col(sweep % iterates.cols()) = fit.Kernels.reshaped();
    if ((sweep + 1) % iterates.cols() == 0)
    {
      const Matrix ahead = Extrapolate(iterates).reshaped(lags, count);
      const Eigen::VectorXf pullAhead = pullAt(ahead);
      if (objective(ahead, pullAhead) < objective(fit.Kernels, pull))
      {
        fit.Kernels = ahead;
        pull = pullAhead;
      }
    }
  }
  return false;
}

} // namespace multiscale
