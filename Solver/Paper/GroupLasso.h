// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Paper/LagStatistics.h"

namespace multiscale
{

/// One site's regression: the sources whose kernels are not zero, and those kernels (the columns).
struct SiteKernels
{
  std::vector<int> Sources;
  Matrix Kernels;
  bool Converged = false;

  /// The candidates whose kernels pay no penalty.
  std::vector<int> Required = {};
};

template <typename Archive>
void Fields(Archive& archive, SiteKernels& fit)
{
  archive(fit.Sources, fit.Kernels, fit.Converged, fit.Required);
}

struct Effort
{
  /// The share of the penalty to which the optimality conditions must hold.
  double Tolerance = 1e-3;

  /// Each round sweeps over the kernels that are not zero, and then admits further sources.
  int Rounds = 30;
  int Sweeps = 120;
};

/// Minimises half the mean squared error plus a penalty times the sum of the kernels' norms. Lags
/// of one series are nearly collinear, so each kernel in turn is minimised over exactly.
class GroupLasso
{
public:
  /// The first `sources` columns of the statistics may be sources.
  GroupLasso(LagStatistics statistics, Index sources);

  const LagStatistics& Statistics() const { return this->Sums; }

  /// Continues from `fit`.
  SiteKernels Solve(int response, const std::vector<int>& candidates, double penalty,
    const Effort& effort, SiteKernels fit, Monitor& monitor) const;

private:
  /// Adds the candidates whose zero kernels are furthest from optimal. False if there is none.
  bool Admit(
    int response, const std::vector<int>& candidates, double limit, SiteKernels& fit) const;

  bool Sweep(int response, double penalty, const Effort& effort, SiteKernels& fit) const;

  LagStatistics Sums;

  /// The eigenvectors and eigenvalues of each source's own block.
  std::vector<Matrix> Bases;
  std::vector<Vector> Curvatures;
};

} // namespace multiscale
