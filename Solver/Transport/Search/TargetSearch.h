// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Drivers/Conditioning.h"
#include "Solver/Transport/Search/FlowPrior.h"
#include "Solver/Transport/Search/Regions.h"

namespace multiscale
{

/// The nearest sites are always candidates. No screen has picked them, so they make fair nulls.
constexpr int FixedCandidates = 6;

/// A site needs these log odds to be screened again, or to become a candidate.
constexpr float PlausibleLogOdds = -4;

/// What a pass over the steps of one target found.
struct Examination
{
  /// The scores' mean products with the candidates and the drivers, and their variance. Empty where
  /// the search must use least squares.
  Eigen::MatrixXf Products;
  double Variance = 0;

  /// The innovations with the slow drivers' share left in, summed as SlowDrivers takes them.
  Signal Spans;

  /// Sites beyond the pool among which there may be a source.
  std::vector<int> Suspects;
};

/// The work that one round of the site graph does for each target, independently of the others.
struct TargetSearch
{
  const ConditionedRecord& Record;
  const SiteStatistics& Statistics;
  const ShapeGrid& Grid;
  const FlowPrior& Prior;
  const std::vector<SourcePool>& Pools;

  /// Those of all targets. A step changes only that of its own.
  std::vector<TargetFit>& Fits;

  /// The derived series of the drivers.
  const std::vector<int>& Drivers;

  /// Per site, the number of steps that its evidence counts as.
  const Vector& Samples;

  /// The old candidates, and the sites of the pool whose prior log odds are above `least`.
  std::vector<int> Screened(int target, double least) const;

  /// For `count` targets from `first` on, fits the noise anew and picks the candidates among those
  /// Screened. Looks for suspects in `regions`.
  std::vector<Examination> Examine(
    int first, int count, double least, const Regions& regions) const;

  /// Searches the candidates of the target's fit.
  void Search(int target, const Examination& examination) const;

  /// Those of the `suspects` that are likely sources.
  std::vector<int> FarSources(int target, const std::vector<int>& suspects) const;

private:
  /// Fits the noise anew, and notes the spans.
  CandidateScreen ScoreTarget(int target, Examination& examination) const;
  bool UsesScores(int target) const;
};

} // namespace multiscale
