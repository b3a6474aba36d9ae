// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/GroupLasso.h"

#include "Solver/Hierarchy/Proximal.h"
#include "Solver/Paper/ResidualSlopes.h"
#include "Solver/Parallel/Parallel.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <utility>

namespace multiscale
{
namespace
{

/// Covers the rounding error of sums in single precision, so that the problem stays convex.
constexpr float Ridge = 2e-6F;

double PenaltyOn(int source, const SiteKernels& fit, double penalty)
{
  const auto& required = fit.Required;
  return std::find(required.begin(), required.end(), source) == required.end() ? penalty : 0;
}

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

/// The negative gradient of the smooth part for one of the `kernels`, at which `slopes` stand.
Vector Pull(ResidualSlopes& slopes, Index place, const Matrix& kernels)
{
  return slopes.OnSource(place).cast<double>() - Ridge * kernels.col(place);
}

/// Up to a constant. `plain` holds the slopes at zero kernels.
double Objective(
  ResidualSlopes& slopes, const Matrix& plain, const Matrix& kernels, const Vector& penalties)
{
  double sum = 0;
  for (Index s = 0; s < kernels.cols(); ++s)
  {
    if (const double size = kernels.col(s).norm(); size != 0)
    {
      sum += penalties(s) * size - kernels.col(s).dot(plain.col(s) + Pull(slopes, s, kernels)) / 2;
    }
  }
  return sum;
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
  const ResidualSlopes slopes(this->Sums, response, fit.Sources, fit.Kernels);
  std::vector<std::pair<double, int>> violations;
  for (const int candidate : candidates)
  {
    if (std::find(fit.Sources.begin(), fit.Sources.end(), candidate) == fit.Sources.end())
    {
      if (const double size = slopes.On(candidate).norm(); size > PenaltyOn(candidate, fit, limit))
      {
        violations.emplace_back(-size, candidate);
      }
    }
  }
  std::sort(violations.begin(), violations.end());
  violations.resize(std::min(violations.size(), 2 * fit.Sources.size() + 4));
  for (const auto& violation : violations)
  {
    fit.Sources.push_back(violation.second);
  }
  fit.Kernels.conservativeResizeLike(Matrix::Zero(this->Sums.Lags(), fit.Sources.size()));
  return !violations.empty();
}

bool GroupLasso::Sweep(int response, double penalty, const Effort& effort, SiteKernels& fit) const
{
  const Index lags = fit.Kernels.rows(), count = fit.Kernels.cols();
  ResidualSlopes slopes(this->Sums, response, fit.Sources, fit.Kernels);
  Matrix plain(lags, count);
  Vector penalties(count);
  for (Index s = 0; s < count; ++s)
  {
    penalties(s) = PenaltyOn(fit.Sources[s], fit, penalty);
    plain.col(s) = this->Sums.Slope(response, fit.Sources[s]).cast<double>();
  }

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
      slope.noalias() = basis.transpose() * Pull(slopes, s, fit.Kernels);
      slope += curvatures.cwiseProduct(before);
      ShrinkGroup(curvatures, slope, penalties(s), rotated);
      kernel.noalias() = basis * rotated;
      if (kernel != fit.Kernels.col(s))
      {
        worst = std::max(worst, curvatures.cwiseProduct(rotated - before).norm());
        fit.Kernels.col(s) = kernel;
        slopes.SetKernel(s, kernel);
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
      ResidualSlopes trial = slopes;
      for (Index s = 0; s < count; ++s)
      {
        trial.SetKernel(s, ahead.col(s));
      }
      if (Objective(trial, plain, ahead, penalties) <
        Objective(slopes, plain, fit.Kernels, penalties))
      {
        fit.Kernels = ahead;
        slopes = std::move(trial);
      }
    }
  }
  return false;
}

} // namespace multiscale
