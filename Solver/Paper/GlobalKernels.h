// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Hierarchy/EdgeEstimator.h"
#include "Solver/Paper/KernelPenalty.h"

namespace multiscale
{

/// The steps for gamma and A: penalised least squares under 0 <= sum(A) <= 1.
class GlobalKernels : public EdgeEstimator
{
public:
  /// P.
  int Lags = 1;

  /// Lambda 1 over lambda 0.
  double Weight = 0;

  /// Mu, for each target (the rows) and source. If empty, the penalty is that of group LASSO.
  Matrix Delays;
  double MinimumSharpness = 0.1;
  double Ridge = 0.01;

  int Reach() const override { return this->Lags; }
  Network Estimate(const LatentCovariance& covariance, const Network& previous) const override;
  double Penalty(const Network& network) const override;

private:
  bool IsPlain(int target, int source) const
  {
    return this->Delays.size() == 0 || target == source;
  }

  /// With the best gamma for a kernel that is not zero.
  KernelPenalty PenaltyOf(int target, int source, const Eigen::Ref<const Vector>& kernel) const;

  /// With the gamma at which a zero kernel gains most from this slope. Any gamma is best for it.
  KernelPenalty KindestPenalty(int target, int source, const Eigen::Ref<const Vector>& slope) const;

  /// `kernels` has one column per source.
  void FitTarget(const LatentCovariance& covariance, int target, Matrix& kernels) const;
};

} // namespace multiscale
