// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <algorithm>

namespace multiscale
{

/// The most bytes that a default fit holds beside its record, so that it can be refused before its
/// stages find out one by one. It lies 10 to 25% above the peaks that were measured from 275 by
/// 12,500 values to ten times the sites or the steps.
inline double PeakMemory(double steps, double sites)
{
  constexpr double perValue = 13.5, perSiteAndLag = 600, fixed = 64e6;
  const double lags = std::min(steps / 6, 100.0);
  return fixed + sites * (perValue * steps + perSiteAndLag * lags);
}

} // namespace multiscale
