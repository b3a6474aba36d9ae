// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"
#include "Solver/Statistics/Filtering.h"

#include <vector>

namespace multiscale
{

/// The number of steps over which distant sites move together most clearly, or zero if they do so
/// no more than by chance, or than fast flow from site to site explains.
/// The columns are a sample of `allSites` sites.
Index CommonScale(const Series& innovations, const Points& positions, Index allSites);

/// Whether distant sites move together within one step. That shows a driver among three sites.
bool ShareInnovations(const Series& innovations, const Points& positions);

/// The median correlation, within one step, of sites with their nearest `partners`, beyond that of
/// distant sites. Travel that is faster than sampling raises it, and a driver does not.
double Simultaneity(const Series& innovations, const Series& partners, const Points& positions);

/// The combination of the sites that has most of their variance over `scale` steps.
Signal StrongestDriver(const Series& innovations, const Holdings& held, Index scale);

/// Takes from each site what the drivers (columns) explain of it, through any short filter, so that
/// every site may answer at its own pace.
void RemoveDrivers(Series& innovations, const Series& drivers);

} // namespace multiscale
