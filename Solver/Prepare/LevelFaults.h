// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Fault.h"
#include "Solver/Statistics/Filtering.h"

namespace multiscale
{

/// The flat runs, excursions and jumps that one series shows by itself, in order of time. All but a
/// stuck sensor begin with a change that is far larger than those which the series often makes.
Faults FindLevelFaults(const SignalView& series);

/// Leaves gaps for flat runs and excursions. Between jumps, it takes out an offset that may drift.
void RemoveLevelFaults(const Faults& faults, Eigen::Ref<Signal> series);

/// The smallest change that a series makes: its last digit, or next to nothing if it is unrounded.
float Resolution(const SignalView& series);

/// Over how many steps the level to either side of a change is judged.
Index LevelWindow(Index steps);

} // namespace multiscale
