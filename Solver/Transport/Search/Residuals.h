// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/SiteStatistics.h"
#include "Solver/Transport/Select/Linearisation.h"

namespace multiscale
{

/// What the slow drivers explain of a target.
Signal Driven(const SiteStatistics& statistics, const DriverTerms& drivers);

/// Whether a target and its sources have so few gaps that its residuals can be trusted.
bool HasWholeResiduals(
  const SiteStatistics& statistics, int target, const std::vector<Link>& links);

/// With the scores of the innovations' own distribution.
Residuals ScoredResiduals(const SiteStatistics& statistics, int target, const TargetFit& fit);

/// With weights that even out the bursts of the innovations.
Residuals WeightedResiduals(const SiteSeries& values, int target, const TargetFit& fit);

/// Fits the noise and the gains of the links to `values` by weighted least squares. Where those say
/// little, the gains stay near what they were.
void RefitGains(const SiteSeries& values, int target, TargetFit& fit);

} // namespace multiscale
