// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Core/Stretches.h"
#include "Solver/Parallel/SiteSeries.h"
#include "Solver/Statistics/BlockSpectra.h"
#include "Solver/Statistics/PairCovariances.h"

namespace multiscale
{

/// The lagged covariances that a rank's site fits ask for, each computed once and averaged over the
/// pairs of steps that exist. Its series are the sites, then others that derive from them.
class SiteStatistics
{
public:
  /// `own` must outlive this. There is room for `derived` further series.
  SiteStatistics(const Series& own, const Holdings& held, int derived, int reach);

  /// Sets or replaces derived series from `first` on, and forgets their covariances.
  /// Each may be an estimate, whose error that filter makes from white noise. Its autocovariances
  /// are then those of the unknown truth.
  void Put(int first, const Series& values, const Signal& errorFilter = {});

  /// For how many neighbouring targets to Hold the pools at a time.
  Index TileSize() const;

  /// Makes `series` ready for products, with their autocovariances. Sites must have those that are
  /// sites. Spectra take twice the room of their series, so those of others may go.
  void Hold(const std::vector<int>& series, Monitor& monitor);

  /// Drops all spectra but those of `kept`, which must be in order.
  void DropSpectra(const std::vector<int>& kept = {});

  /// Makes sure that Covariances has every pair within each group. They must be held.
  void Require(const std::vector<std::vector<int>>& groups, Monitor& monitor);

  const PairCovariances& Covariances() const { return this->Pairs; }
  const Signal& Derived(int series) const { return this->Others[series - this->Sites.Count()]; }
  const Signal& ErrorFilter(int series) const { return this->Errors[series - this->Sites.Count()]; }
  bool HasGaps() const { return !this->Present.empty(); }

  BlockSpectra::Spectrum Transform(const SignalView& signal) const
  {
    return this->Spectra.Transform(signal);
  }

  /// The mean products of transformed signals with held series (columns) at lags 0 to the reach.
  std::vector<Eigen::MatrixXf> ProductsWith(
    const std::vector<BlockSpectra::Request>& requests) const;

  /// The number of steps outside long gaps that all sites share.
  double Steps() const { return this->CoveredSteps; }

  /// The share of those steps at which a series has a value.
  double Coverage(int series) const { return this->Coverages(series); }

  /// Gaps make averages as noisy as if noise with this autocovariance, at lags -reach to reach, had
  /// been added to the series, which must be held. Empty for a series without gaps.
  Signal GapNoise(int series) const;

  SiteSeries Sites;

private:
  void TransformSeries(int series);
  void Average(const PairCovariances::Partners* batch, Index count);

  std::vector<Signal> Others;
  std::vector<Signal> Errors;
  BlockSpectra Spectra;
  PairCovariances Pairs;

  /// The series that have spectra, in order.
  std::vector<int> Transformed;

  /// Where each series that has been held has values. Only for records with gaps.
  std::vector<Stretches> Present;
  Signal Covered;
  double CoveredSteps;
  Vector Coverages;

  /// Per lag, the pairs of covered steps.
  Signal PossiblePairs;
  std::vector<Signal> GapFactors;
};

} // namespace multiscale
