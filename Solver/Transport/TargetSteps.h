// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/FlowPrior.h"
#include "Solver/Transport/SiteStatistics.h"

namespace multiscale
{

/// The nearest sites are always candidates. No screen has picked them, so they make fair decoys.
constexpr int FixedCandidates = 6;

/// What the slow drivers explain of a target.
Signal Driven(const SiteStatistics& statistics, const TargetFit& fit);

/// Whether a target and its sources have so few gaps that its residuals can be trusted.
bool HasWholeResiduals(
  const SiteStatistics& statistics, int target, const std::vector<Link>& links);

/// What a pass over the steps of one target found.
struct Survey
{
  /// With the noise fitted anew and, after a screen, new candidates.
  TargetFit Fit;

  /// The scores' mean products with the candidates and the drivers, and their variance. Empty where
  /// the search must use least squares.
  Eigen::MatrixXf Products;
  double Variance = 0;

  /// The innovations with the drivers' share left in, as SlowDrivers takes them.
  Signal Coarse;

  /// Likely sources that lie beyond the pool.
  std::vector<int> FarSources;
};

template <typename Archive>
void Fields(Archive& archive, Survey& survey)
{
  archive(survey.Fit, survey.Products, survey.Variance, survey.Coarse, survey.FarSources);
}

/// A compact group of sites, and the derived series that is their sum.
struct Region
{
  int Sum = 0;
  std::vector<int> Sites;
};

/// The work that one round of the site graph does for each target, independently of the others.
struct TargetSteps
{
  const SiteStatistics& Statistics;
  const ShapeGrid& Grid;
  const FlowPrior& Prior;
  const std::vector<SourcePool>& Pools;

  /// The derived series of the slow drivers.
  const std::vector<int>& Drivers;

  /// Per site, the number of steps that its evidence counts as.
  const Vector& Samples;

  /// Whether the innovations' own distribution may replace least squares.
  bool Scoring;

  /// Picks the candidates anew from the old ones and from the sites of the pool whose prior log
  /// odds are above `screened`. Looks for far sources in `regions`.
  Survey Examine(
    int target, TargetFit fit, double screened, const std::vector<Region>& regions) const;

  /// Searches the candidates of the survey's fit.
  TargetFit Search(int target, const Survey& survey) const;
};

} // namespace multiscale
