// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/Knowledge.h"
#include "Solver/Transport/Select/Bootstrap.h"

namespace multiscale
{

/// The least log odds at which no more than about one link in a hundred is expected to be false.
double LeastLogOdds(const std::vector<TargetFit>& fits);

/// How the fits of all targets become a network.
struct EdgeSelection
{
  /// A fitted series times Scale is in the record's standardised units.
  Vector Scale;

  /// The fitted series were the changes from step to step.
  bool Differenced = false;

  /// The log odds from which a link is drawn.
  double LeastLogOdds = 0;

  /// The network of the averaged kernels. An edge is drawn if it is required, or if it is sure and
  /// sizeable, not outweighed by its reverse, and no mere shortcut. `replicates` may be empty.
  Network Select(const std::vector<TargetFit>& fits,
    const std::vector<TargetReplicates>& replicates, const Knowledge& knowledge) const;
};

} // namespace multiscale
