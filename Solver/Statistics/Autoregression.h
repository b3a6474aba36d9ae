// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Statistics/Filtering.h"

namespace multiscale
{

/// A filter that turns an autoregressive series into its innovations.
struct Whitener
{
  /// 1, then the negated coefficients of lags 1, 2 and so on.
  Signal Taps = Signal::Ones(1);
  double Variance = 1;
};

/// Solves the Yule-Walker equations for the autocovariances at lags 0, 1, 2 and so on, at the
/// order that has the least Akaike criterion for so many `samples`. The result is always stable.
Whitener FitWhitener(const SignalView& autocovariance, double samples);

/// The same for a centred series with gaps, to whose autocovariances any `added` ones are added.
Whitener FitWhitenerToSeries(const SignalView& series, int maximumOrder, Signal added = {});

/// The errors of predicting each step from those before, with predictions standing in for missing
/// values. They are missing where the series is, and zero at its start and just after a long gap.
Signal Innovate(const SignalView& series, const SignalView& taps);

/// Whether the autoregression that `taps` whiten is stable.
bool IsStable(const SignalView& taps);

} // namespace multiscale
