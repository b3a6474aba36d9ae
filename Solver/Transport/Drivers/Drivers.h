// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"
#include "Solver/Statistics/Filtering.h"

#include <vector>

namespace multiscale
{

/// The number of steps over which distant sites move together most clearly, or zero if they do so
/// no more than by chance. Transport takes time, so only a common driver can do that.
/// The columns are a sample of `allSites` sites.
Index CommonScale(const Series& innovations, const Points& positions, Index allSites);

/// The combination of the sites that has most of their variance over `scale` steps.
Signal StrongestDriver(const Series& innovations, const Holdings& held, Index scale);

/// Takes from each site what the drivers (columns) explain of it, through any short filter, so that
/// every site may answer at its own pace.
void RemoveDrivers(Series& innovations, const Series& drivers);

} // namespace multiscale
