// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Stretches.h"

namespace multiscale
{

/// Counts the pairs of steps at which one series and others both have values.
class PairCounts
{
public:
  /// `present` are the rows of the first series, all below `steps`.
  PairCounts(const Stretches& present, Index steps, int reach);

  /// Entry reach + lag is the number of steps t in `second` for which the first has t + lag.
  Eigen::VectorXf With(const Stretches& second) const;

private:
  int Reach;

  /// Entry Reach + t is the number of values before step t.
  Eigen::VectorXi Before;
};

} // namespace multiscale
