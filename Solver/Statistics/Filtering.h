// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

using Signal = Eigen::VectorXf;
using SignalView = Eigen::Ref<const Signal>;

/// Adds the sum over m of taps[m] * input[i + m] to each output[i]. `input` must reach that far.
void AddSlidingProducts(const float* input, const SignalView& taps, Eigen::Ref<Signal> output);

/// The sum over m of taps[m] * signal[t - m] at each step t, with zeros before the first.
Signal Filter(const SignalView& signal, const SignalView& taps);

/// Adds the Filter of `signal`, with zeros for its missing values, to `sum`.
void AddFiltered(const SignalView& signal, const SignalView& taps, Eigen::Ref<Signal> sum);

/// The signal that Filter turns into `filtered`. The first tap must be 1.
Signal Unfilter(const SignalView& filtered, const SignalView& taps);

/// The full convolution.
Signal Convolve(const SignalView& first, const SignalView& second);

/// The sum over t of signal[t + lag] * signal[t], for lags from 0 to `reach`.
Signal Autocorrelate(const SignalView& signal, Index reach);

/// The mean over a centred window of 2 * radius + 1 steps, or over as much of it as exists.
Signal RunningMean(const SignalView& signal, Index radius);

/// `signal` with zeros for its missing values.
Signal ZeroFilled(const SignalView& signal);

/// One where `signal` has a value, else zero.
Signal Presence(const SignalView& signal);

/// `signal` less the mean of its values.
Signal Centred(const SignalView& signal);

/// Of the values that exist. Zero if none does.
double MeanSquare(const SignalView& signal);

/// The sums over whole blocks of `length` steps, with zeros for missing values.
Signal SumBlocks(const SignalView& signal, Index length);

} // namespace multiscale
