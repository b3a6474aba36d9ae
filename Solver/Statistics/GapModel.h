// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Statistics/Filtering.h"

namespace multiscale
{

/// A first-order autoregression seen through white noise, at just the steps that were sampled. Two
/// numbers are all that any pattern of gaps can pin down, even one without successive samples.
class GapModel
{
public:
  /// Takes the gaps of a centred series, and the posterior means of the two numbers.
  explicit GapModel(const SignalView& series);

  /// The Kalman filter's errors of prediction for any signal with those gaps, scaled to one
  /// variance. They are missing in the gaps.
  Signal Innovations(const SignalView& signal) const;

  /// `signal` with its expectation, given all samples, in the gaps.
  Signal Filled(const SignalView& signal) const;

  /// Of the fitted series, at lags 0 to `reach`.
  Signal Autocovariance(Index reach) const;

private:
  /// The state's expectation at each step, given the samples up to it.
  Vector Filtered(const SignalView& signal) const;

  double Memory = 0;

  /// The variance of the white noise, over that of the autoregression's innovations.
  double NoiseRatio = 0;
  double InnovationVariance = 0;

  /// Per step: the state's variance before its sample, and the weight of that sample.
  Vector Doubt;
  Vector Gain;
};

} // namespace multiscale
