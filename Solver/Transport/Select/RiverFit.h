// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Select/EdgeSelection.h"

namespace multiscale
{

using PoolFitter = std::function<std::vector<TargetFit>(const std::vector<SourcePool>&)>;

/// Fits once more with just the edges of the river that `fits` suggest. The links keep the evidence
/// with which they won their place. Throws Error if the required edges are no river.
std::vector<TargetFit> ConfineToRiver(const std::vector<TargetFit>& fits,
  const EdgeSelection& selection, const Knowledge& knowledge, const Points& positions,
  const PoolFitter& fitPools);

} // namespace multiscale
