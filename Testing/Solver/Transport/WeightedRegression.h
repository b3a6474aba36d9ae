// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Kernels/Kernels.h"
#include "Solver/Kernels/Regression.h"

namespace multiscale
{

/// Exact weighted least squares on the steps themselves, to test what searches a Regression. It
/// assumes nothing stationary.
class WeightedRegression : public Regression
{
public:
  /// `sources` has a column per candidate.
  WeightedRegression(const Signal& target, const Signal& weights, Series sources,
    const ShapeGrid& grid, double samples);

  Eigen::MatrixXf Overlap(int candidate, const Signal& kernel, int other, int count) const override;

private:
  Eigen::MatrixXf ProductsWith(const Signal& signal, int first, int count) const;

  Signal Weights;
  Series Sources;
  int Lags;
};

} // namespace multiscale
