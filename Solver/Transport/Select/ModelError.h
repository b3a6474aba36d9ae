// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/Link.h"

namespace multiscale
{

/// The relative error that links have beyond that of sampling. Where many paths are too weak to
/// resolve, the links that are found stand in for them, and err by about the share of all gain that
/// lies in links below `leastLogOdds`. It is next to nothing where the model is exact.
double ModelError(const std::vector<TargetFit>& fits, double leastLogOdds);

} // namespace multiscale
