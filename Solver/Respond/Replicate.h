// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// The number of bootstrap replicates that a network carries.
Index CountReplicates(const Network& network);

/// The edge's kernel, scaled, shifted and stretched to the gain, delay and spread of one replicate.
/// It has weight at lag 0 only if the edge has. An edge without replicates keeps its kernel.
Vector ReplicateKernel(const Edge& edge, Index replicate);

} // namespace multiscale
