// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

/// Per site, whether it holds only the numerical tail of a plume that passes elsewhere.
/// Standardised, such a tail would look like a clean signal. `scales` are the sites' standard
/// deviations.
std::vector<bool> FindUnreached(const Vector& scales, const Points& positions);

} // namespace multiscale
