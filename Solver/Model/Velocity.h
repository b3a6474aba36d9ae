// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// The velocity at each node, in length per step, as the drawn edges that begin or end there show
/// it. Zero at a node without any.
Points EstimateVelocity(const Network& network, const Points& positions);

} // namespace multiscale
