// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Select/TargetEquation.h"

namespace multiscale
{

struct Refitted
{
  /// Per target, at its final links.
  std::vector<Expansion> Expansions;

  /// The share of the white floor of the sites' noise that does not travel: measurement error.
  double ErrorShare = 0;
};

/// Fits the links that the search chose once more, to the steps as they were sampled and with the
/// sources as they truly were. It lowers the odds of those that then fall short, or that rest on a
/// single event. All evidence counts with the `weight` that it had in the search.
Refitted Refit(const ConditionedRecord& record, const SiteStatistics& statistics,
  const ShapeGrid& grid, double weight, std::vector<TargetFit>& fits, Monitor& monitor);

} // namespace multiscale
