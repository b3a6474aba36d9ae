// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Prepare.h"

namespace multiscale
{

/// Gives each rank an even share of the sites.
PreparedRecord SpreadEvenly(PreparedRecord record);

/// The same, with the sites in their spatial order. Neighbours then share a rank and the cache, and
/// not even rounding depends on the order of the input.
PreparedRecord SpreadInSpace(PreparedRecord record);

/// Gives every rank all sites.
PreparedRecord Gathered(PreparedRecord record);

} // namespace multiscale
