// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"
#include "Solver/Model/Network.h"

namespace multiscale
{

/// A connection as an edge of a network whose step is `step` of the passage's. `factor` turns its
/// gain into that between the standardised series.
Edge EdgeOf(const Connection& connection, int source, int target, double step, double factor);

} // namespace multiscale
