// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"

#include <vector>

namespace multiscale
{

/// Replaces lone outliers by the mean of their neighbours, and returns how many each site had. A
/// slug also rises in one step, so a value stays if it leaves a tail, if its site often jumps as
/// far, or if a nearby site answers.
std::vector<Index> RemoveSpikes(Series& values, const Points& positions, const Holdings& held = {});

} // namespace multiscale
