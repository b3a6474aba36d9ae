// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Hierarchy/EdgeEstimator.h"

#include <vector>

namespace multiscale
{

/// What one node's past and present add to another's innovation.
struct WhiteningTerm
{
  int Source = 0;
  Vector Kernel; ///< From lag 0.
};

/// For each node, the terms that sum to its innovation: the rows of I - A(z), with the node's noise
/// filter applied. The node's own term comes first.
using Whitening = std::vector<std::vector<WhiteningTerm>>;

Whitening WhiteningOf(const Network& network);

int LongestLag(const Whitening& whitening);

/// The autocovariance of each node's innovation at lag `shift`, for series with these covariances.
Vector InnovationCovariances(
  const Whitening& whitening, const LatentCovariance& covariance, int shift = 0);

} // namespace multiscale
