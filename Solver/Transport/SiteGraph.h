// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Transport/Conditioning.h"
#include "Solver/Transport/Link.h"

namespace multiscale
{

std::vector<TargetFit> FitSiteGraph(const ConditionedRecord& record, const Points& positions,
  const ShapeGrid& grid, const Options& options, Monitor& monitor, double& inflation);

} // namespace multiscale
