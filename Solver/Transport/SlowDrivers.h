// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Statistics/Filtering.h"

namespace multiscale
{

/// The combinations of the sites' innovations (a column each) that vary together over tens of
/// steps by more than chance allows.
Series SlowDrivers(const Series& innovations, int most);

/// Kernels (columns) through which the past of such a combination predicts a site's innovations.
Eigen::MatrixXf SlowDriverKernels(const SignalView& taps, int lags);

} // namespace multiscale
