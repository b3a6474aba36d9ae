// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

/// The norm sqrt(a'(D'D + ridge I)a) of a kernel a on the lags 1 to P, where D is the operator of
/// equation 3: (Da)[p] = a[p] - a[p - 1] + sharpness (p - delay) a[p].
class KernelPenalty
{
public:
  /// The plain norm of group LASSO.
  explicit KernelPenalty(Index lags);

  KernelPenalty(Index lags, double delay, double sharpness, double ridge);

  double Norm(const Eigen::Ref<const Vector>& kernel) const;

  /// The least weight of the norm at which zero minimises it minus slope'a, under 0 <= sum(a).
  double DualNorm(const Eigen::Ref<const Vector>& slope) const;

  /// The root mean square of the unconstrained dual norm of white noise.
  double NoiseGain() const;

  /// Replaces `point` by the minimiser of weight * Norm(a) + |a - point|^2 / 2 under
  /// 0 <= sum(a) <= 1. The paper's step holds only for an orthogonal D; this one is exact.
  void Shrink(Eigen::Ref<Vector> point, double weight);

private:
  /// Solves (shift I + weight M) a = right + multiplier, with M the matrix of the norm. The
  /// multiplier is zero if `sum` is Missing, and else makes a add up to `sum`.
  void Solve(const Eigen::Ref<const Vector>& right, double shift, double weight, double sum,
    Vector& result) const;

  /// As Shrink, but with sum(a) fixed at `sum`, or free if that is Missing.
  Vector ShrinkAtSum(const Eigen::Ref<const Vector>& point, double weight, double sum);

  /// M is tridiagonal, so that a solve takes a time linear in P. Entry p of Beside is M(p, p + 1).
  Vector Diagonal;
  Vector Beside;

  /// The norm of the last result, from which the next search for it starts.
  double LastNorm = 0;
};

/// The gamma that minimises |Da|, or `least` if that is more.
double BestSharpness(const Eigen::Ref<const Vector>& kernel, double delay, double least);

} // namespace multiscale
