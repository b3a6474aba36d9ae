// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"
#include "Solver/Statistics/Filtering.h"

namespace multiscale
{

/// Weak drivers that last tens of steps, such as unmeasured changes of pressure. They show in no
/// single site, but any site that feels one would pass for a source of its neighbours.
///
/// Each is tracked by a weighted sum of all sites' innovations. Only the past of those sums enters
/// a site's regression, so they cannot carry the site's own innovation back to it.
class SlowDrivers
{
public:
  /// Innovations are given as sums over blocks of this many steps, which saves memory.
  static constexpr Index Block = 4;

  /// Finds `count` drivers or, if that is negative, as many as stand out from chance.
  SlowDrivers(const Series& coarse, Holdings held, int count);

  Index Count() const { return this->Loadings.cols(); }

  /// The sums at each of `steps` steps, a column per driver. The weights move a little towards
  /// those that suit `coarse`, so each column keeps its meaning.
  Series Track(const Series& coarse, Index steps);

  /// Kernels (columns) through which such a sum predicts a site whose noise `taps` whiten.
  static Eigen::MatrixXf Kernels(const SignalView& taps, int lags);

private:
  /// One step of subspace iteration. Returns the estimates of the eigenvalues.
  Signal Iterate(const Series& spans);

  Holdings Held;
  Eigen::MatrixXf Loadings;
};

} // namespace multiscale
