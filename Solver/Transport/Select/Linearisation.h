// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/Link.h"

namespace multiscale
{

/// What a fit leaves of one target, step by step.
struct Residuals
{
  /// The target less its links. Empty if the noise has no lags to fit.
  Signal Noise;

  /// The whitener of the noise.
  Signal Taps = Signal::Ones(1);

  /// The inverse of each step's variance, up to a factor. Zero where the target is missing.
  Signal Weights;

  /// The innovations, or their scores, times Weights.
  Signal Scores;
};

/// A target's likelihood to second order in a few parameters. It makes a pass over the steps, so
/// their weights may vary. Its results are in units of chi-square.
class Linearisation
{
public:
  /// It keeps a reference.
  explicit Linearisation(const Residuals& residuals);

  /// Adds a parameter that multiplies `source` under `kernel`.
  void Add(const SignalView& source, const Signal& kernel);

  /// Adds the coefficients of the noise's own lags, and returns their number.
  Index AddNoiseLags();

  Matrix Curvature() const;

  /// With a column for each of so many equal blocks of steps.
  Matrix Gradients(Index blocks) const;

private:
  const Residuals& Left;
  double Variance;
  std::vector<Signal> Regressors;
};

} // namespace multiscale
