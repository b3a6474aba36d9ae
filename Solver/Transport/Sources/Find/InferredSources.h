// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Sources/Explanation.h"

namespace multiscale
{

/// A plume that is already wide where it is first sampled has begun further upstream. This moves
/// such sources from their sites to there, and returns whether there was one. It needs a field.
bool InferSources(Explanation& explanation);

/// A free history takes up some misfit wherever it is put, so this drops the inferred sources that
/// explain little, and numbers the others.
void DropMinorSources(Explanation& explanation);

} // namespace multiscale
