// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Statistics/Filtering.h"

namespace multiscale
{

/// The least-squares problem of one target against the lags of its candidate sources, given by
/// mean products alone. Candidates go by their place in the target's list.
class Regression
{
public:
  virtual ~Regression() = default;

  /// Per lag, the mean product of `other` at that lag with `candidate` under `kernel`; and so on
  /// for `count` candidates from `other`, a column each.
  virtual Eigen::MatrixXf Overlap(
    int candidate, const Signal& kernel, int other, int count) const = 0;

  /// The mean product of the target with each lag (row) of each candidate (column).
  Eigen::MatrixXf Match;

  /// The mean square of each candidate (column) under each kernel of the grid (row).
  Eigen::MatrixXf Norms;

  /// The target's mean square.
  double Total = 0;

  /// The number of independent steps that the means are worth.
  double Samples = 0;
};

} // namespace multiscale
