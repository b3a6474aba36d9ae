// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// Weakens every feedback loop that returns more than it takes, so that each response dies away.
/// Edges that add next to nothing to such a loop keep their gains. Returns how many it weakened.
///
/// For kernels without negative weights, and nodes without OwnLags. It works best if nodes
/// with near numbers lie near each other.
int Stabilise(Network& network);

} // namespace multiscale
