// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Kernels/Regression.h"
#include "Solver/Statistics/PairCovariances.h"
#include "Solver/Transport/Search/Link.h"

namespace multiscale
{

/// A regression from lagged covariances, after the filter that whitens the target's noise.
class StationaryRegression : public Regression
{
public:
  /// It has no target until one of the Aim functions gives it one.
  StationaryRegression(const PairCovariances& covariances, const ShapeGrid& grid,
    std::vector<int> candidates, const Signal& taps, double samples);

  Eigen::MatrixXf Overlap(int candidate, const Signal& kernel, int other, int count) const override;

  /// Least squares for one of the series.
  void AimAtSeries(int target);

  /// A step of Fisher scoring from `links`. `products` holds the mean products of the innovations'
  /// scores with each candidate at lags 0, 1, 2 and so on.
  void AimAtScores(
    const Eigen::MatrixXf& products, double scoreVariance, const std::vector<Link>& links);

  /// The autocovariances at lags 0 to Lags, after whitening, of a series that has these on both
  /// sides of lag 0.
  Signal Whiten(const SignalView& autocovariance) const;

private:
  Eigen::MatrixXf OverlapOfSeries(int series, const Signal& kernel, int other, int count) const;

  const PairCovariances& Covariances;
  std::vector<int> Candidates;
  int Lags;
  Signal Taps;
  Signal TapsPower; ///< The autocorrelation of Taps, on both sides.
};

/// Fits the noise to what `links` leave of the target.
Whitener FitNoise(
  const PairCovariances& covariances, int target, const std::vector<Link>& links, double samples);

} // namespace multiscale
