// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Statistics/BlockSpectra.h"
#include "Solver/Statistics/PairCovariances.h"

#include <optional>

namespace multiscale
{

/// The lagged covariances that the site fits ask for, each computed once and averaged over the
/// pairs of steps that exist. Its series are the sites, then others that derive from them.
class SiteStatistics
{
public:
  /// `values` must outlive this. There is room for `derived` further series.
  SiteStatistics(const Series& values, int derived, int reach);

  /// Sets or replaces derived series from `first` on, and forgets their covariances.
  void Put(int first, const Series& values);

  /// Makes sure that Covariances has every pair within each group.
  void Require(const std::vector<std::vector<int>>& groups, Monitor& monitor);

  const PairCovariances& Covariances() const { return this->Pairs; }
  const Signal& Derived(int series) const { return this->Others[series - this->Sites.cols()]; }
  bool HasGaps() const { return this->Masks.has_value(); }

  /// The mean product of `signal` with each of `others` (columns) at lags 0 to the reach.
  Eigen::MatrixXf ProductsWith(const SignalView& signal, const std::vector<int>& others) const;

  /// The number of steps outside long gaps that all sites share.
  double Steps() const { return this->CoveredSteps; }

  /// The share of those steps at which a series has a value.
  double Coverage(int series) const { return this->Coverages(series); }

  /// Gaps make averages as noisy as if noise with this autocovariance, at lags -reach to reach, had
  /// been added to the series. Empty for a series without gaps.
  Signal GapNoise(int series) const;

  const Series& Sites;

private:
  Eigen::MatrixXf Average(int first, const std::vector<int>& seconds) const;

  std::vector<Signal> Others;
  BlockSpectra Spectra;
  PairCovariances Pairs;

  /// Of where each series has values, then of the covered steps. Only for records with gaps.
  std::optional<BlockSpectra> Masks;
  Signal Covered;
  double CoveredSteps;
  Vector Coverages;
  std::vector<Signal> GapFactors;
};

} // namespace multiscale
