// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// Adds a kernel on the lags from 1 as an edge, or as the target's own lags, unless it is zero.
void SetKernel(Network& network, int source, int target, const Eigen::Ref<const Vector>& kernel);

} // namespace multiscale
