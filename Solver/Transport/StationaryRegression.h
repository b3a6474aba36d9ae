// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Statistics/PairCovariances.h"
#include "Solver/Transport/Link.h"
#include "Solver/Transport/Regression.h"

namespace multiscale
{

/// A target's regression from lagged covariances, after the filter that whitens its noise.
class StationaryRegression : public Regression
{
public:
  StationaryRegression(const PairCovariances& covariances, const ShapeGrid& grid, int target,
    const TargetFit& fit, double samples);

  Eigen::MatrixXf Overlap(int candidate, const Signal& kernel, int other, int count) const override;

  /// Turns the problem into a step of Fisher scoring from `links`. `products` holds the mean
  /// products of the innovations' scores with each candidate at lags 0, 1, 2 and so on.
  void UseScores(
    const Eigen::MatrixXf& products, double scoreVariance, const std::vector<Link>& links);

private:
  Eigen::MatrixXf OverlapOfSeries(int series, const Signal& kernel, int other, int count) const;

  const PairCovariances& Covariances;
  std::vector<int> Candidates;
  int Lags;
  Signal Taps;
  Signal TapsPower; ///< The autocorrelation of Taps, on both sides.
};

/// Fits the noise to what the links leave of the target.
void FitNoise(const PairCovariances& covariances, int target, double samples, TargetFit& fit);

} // namespace multiscale
