// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// Keeps at most one drawn edge out of each node, and no cycle of them. Strong, short edges come
/// first. Edges with an infinite Score are sure to stay, unless they conflict with each other.
void DrawAsRiver(Network& network, const Points& positions);

} // namespace multiscale
