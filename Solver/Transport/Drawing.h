// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"
#include "Solver/Transport/Conditioning.h"
#include "Solver/Transport/Link.h"

namespace multiscale
{

/// The network of the averaged kernels, in the record's standardised units. Only its sure,
/// sizeable edges are marked as drawn.
Network DrawNetwork(const std::vector<TargetFit>& fits, const ConditionedRecord& record, double odds);

} // namespace multiscale
