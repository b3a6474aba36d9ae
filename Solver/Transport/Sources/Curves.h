// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"
#include "Solver/Statistics/Autoregression.h"

#include <vector>

namespace multiscale
{

/// The breakthrough curve of one site in a tracer test.
struct Curve
{
  /// The rise above the background over that of the peak, with gaps interpolated.
  Signal Rise;

  /// The rise of the peak, in the units of the series.
  double Peak = 1;

  /// The inverse of each step's error variance. Zero where the value is missing.
  Signal Weights;

  /// Whether the tracer came here, by far more than the noise.
  bool Reached = false;

  /// Whether it was sampled closely enough to explain other curves.
  bool Complete = false;

  /// When the curve first reaches half its peak, in steps.
  double Arrival = 0;

  /// The step at which tracer was released here, or -1.
  Index Release = -1;
};

template <typename Archive>
void Fields(Archive& archive, Curve& curve)
{
  archive(curve.Rise, curve.Peak, curve.Weights, curve.Reached, curve.Complete, curve.Arrival,
    curve.Release);
}

Curve ReadCurve(const SignalView& series);

/// Whether most of the sites that show a signal start at their background and have a few peaks.
bool LookLikeTracerTest(const std::vector<Curve>& own, const Holdings& held);

/// How a release fades at its own site: the median over the sites that had one.
Whitener FitFading(const std::vector<Curve>& curves);

} // namespace multiscale
