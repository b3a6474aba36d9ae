// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// Groups sites into `count` compact components that follow the flow, numbered along the axis on
/// which the sites spread most. A count of zero takes the one that keeps most flow inside
/// components, compared with chance.
std::vector<int> PartitionSites(const Network& sites, const Points& positions, int count);

} // namespace multiscale
