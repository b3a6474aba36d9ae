// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/Link.h"

namespace multiscale
{

/// The sites that fall when those that they are tied to rise, as depth to water does among levels.
/// Kernels with negative gains earn far more at such a site than all its links. Evidence has
/// counted with this `weight` in the fits.
std::vector<int> FindOppositeSigns(const std::vector<TargetFit>& fits, double weight);

} // namespace multiscale
