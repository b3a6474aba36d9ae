// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/TargetNoise.h"
#include "Solver/Transport/Select/Linearisation.h"

namespace multiscale
{

/// One site's equation at the steps that were sampled, each with its own variance. The search works
/// on covariances, and can allow for neither.
class TargetEquation
{
public:
  /// `measured` must hold the target and the sources of `fit`. It keeps references to the first
  /// three.
  TargetEquation(const ConditionedRecord& record, const SiteStatistics& statistics,
    const SiteSeries& measured, int target, const TargetFit& fit);

  /// What the links of `fit` leave when they draw on `sources`.
  Residuals ResidualsOf(const SiteSeries& sources, const TargetFit& fit) const;

  /// The whitener of what they leave, less `errorShare` of the LargestError.
  Whitener OwnInput(const SiteSeries& sources, const TargetFit& fit, double errorShare) const;

  /// The expected measurement error at each step, if all that could be such error were. That is the
  /// floor of the spectrum of the site's noise.
  Signal LargestError(const TargetFit& fit) const;

  /// What the site truly held, as far as its samples and its sources tell: its bridged gaps follow
  /// its links, and `errorShare` of the LargestError is gone.
  Signal Expected(const TargetFit& fit, double errorShare) const;

private:
  Signal NoiseGiven(const SiteSeries& sources, const TargetFit& fit) const;

  /// `signal` undifferenced and centred, at the steps that were sampled.
  Signal Sampled(const Signal& signal) const;

  double LargestErrorVariance(const Whitener& noise) const;

  const ConditionedRecord& Record;
  const SiteStatistics& Statistics;
  const SiteSeries& Measured;
  int Target;

  /// The target less what drivers explain.
  Signal Undriven;
};

} // namespace multiscale
