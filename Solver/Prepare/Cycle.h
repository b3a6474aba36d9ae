// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

/// Subtracts from each column its own cycle of `period` steps, which need not be a whole number:
/// the least-squares fit of the first harmonics to the values that are there.
void RemoveCycle(Series& values, double period);

} // namespace multiscale
