// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Drivers/Conditioning.h"
#include "Solver/Transport/Search/Link.h"
#include "Solver/Transport/Search/SiteStatistics.h"

namespace multiscale
{

/// What the drivers from the `first` on explain of a target.
Signal Driven(const SiteStatistics& statistics, const DriverTerms& drivers, Index first = 0);

/// Fits the target's own `noise`, which its links and `drivers` have left. What the drivers' errors
/// hide of it counts too.
Whitener FitOwnNoise(
  const SiteStatistics& statistics, const DriverTerms& drivers, const SignalView& noise);

/// Whether a target and its sources have so few gaps that its residuals can be trusted.
bool HasWholeResiduals(
  const SiteStatistics& statistics, int target, const std::vector<Link>& links);

/// Whether the target's innovations are as they were measured, so that their own distribution may
/// take the place of least squares.
bool HasTrueInnovations(const ConditionedRecord& record, const SiteStatistics& statistics,
  int target, const std::vector<Link>& links);

/// The scores of the `innovations` if HasTrueInnovations, and else those themselves.
Signal ScoresOf(const ConditionedRecord& record, const SiteStatistics& statistics, int target,
  const std::vector<Link>& links, const Signal& innovations);

} // namespace multiscale
