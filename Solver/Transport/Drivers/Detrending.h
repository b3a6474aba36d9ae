// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"
#include "Solver/Statistics/Filtering.h"

#include <vector>

namespace multiscale
{

/// How many steps the sites take, together, to settle from a start far from their usual level.
/// Zero if they start there.
Index StartUpSteps(const Series& values, const Holdings& held);

/// The frequencies, in cycles per step, of the sharp cycles that most of the series have.
std::vector<double> SharedCycles(const Series& innovations);

/// Subtracts a trend, and cycles whose amplitude and phase may drift. That is the same linear
/// filter for every series, so it leaves the kernels between them as they are.
class Detrender
{
public:
  /// With `startUp`, the trend may be steep at first and level off.
  Detrender(Index steps, bool startUp, const std::vector<double>& frequencies);

  void Apply(Eigen::Ref<Signal> series) const;

private:
  /// A least-squares fit on each of many windows that overlap by half, blended into one curve.
  struct LocalFit
  {
    void Subtract(Eigen::Ref<Signal>& series) const;

    Index Spacing;
    Eigen::MatrixXf Basis; ///< Over one window.
    Signal Blend;
  };

  /// A wave of this frequency whose amplitude changes linearly within each window.
  static LocalFit Windowed(Index steps, Index spacing, double frequency);

  std::vector<LocalFit> Fits;
};

} // namespace multiscale
