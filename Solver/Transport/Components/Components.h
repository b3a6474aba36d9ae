// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Prepare/Prepare.h"
#include "Solver/Result.h"

namespace multiscale
{

/// Partitions the sites of the result's local network, and runs the alternating fit from there with
/// an edge on each bridge. It fills in and notes the settings that it chose.
void FitComponents(const Eigen::Ref<const Series>& settled, const PreparedRecord& outline,
  Options& chosen, Monitor& monitor, Result& result);

} // namespace multiscale
