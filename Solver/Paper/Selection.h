// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Prepare/Prepare.h"

namespace multiscale
{

/// Replaces the negative settings of equation 4 by those that forecast held-out blocks best, one
/// setting at a time. K, P and Q must be set. `speed` is a first guess in length per step, or zero.
/// Its stages take the monitor from fraction `from` to `until`.
void SelectSettings(const PreparedRecord& record, double speed, Options& options, Monitor& monitor,
  double from, double until, Summary& summary);

} // namespace multiscale
