// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"
#include "Solver/Statistics/Filtering.h"

#include <functional>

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
  /// They are told from the sites' own inputs by their variance over so many steps.
  static constexpr Index Span = 32;

  /// Finds `count` drivers or, if that is negative, as many as stand out from chance. `spans` holds
  /// the sums of the innovations over each Span.
  SlowDrivers(const Series& spans, Holdings held, int count);

  Index Count() const { return this->Loadings.cols(); }

  /// The sums of the step before, a column per driver. The weights move a little towards those that
  /// suit `spans`, so that each column keeps its meaning.
  Series Track(const Series& spans, Index steps, const std::function<Signal(Index)>& innovationsOf);

  /// The kernels (columns) through which such a sum moves a site's innovations.
  static Eigen::MatrixXf Answers(int lags);

private:
  /// One step of subspace iteration on standardised spans. Returns estimates of the eigenvalues.
  Signal Iterate(const Series& spans);

  Holdings Held;
  Eigen::MatrixXf Loadings;
};

} // namespace multiscale
