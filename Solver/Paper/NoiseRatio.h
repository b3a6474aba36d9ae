// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Hierarchy/AlternatingFit.h"

namespace multiscale
{

/// Autocorrelation least squares: for each component of a partition, the variance of the sites'
/// noise over that of the component's innovations. Lambda 0 should lie in their range.
Vector NoiseRatios(const AlternatingFit& fit, const std::vector<int>& partition, int lags);

} // namespace multiscale
