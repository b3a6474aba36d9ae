// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Kernels/Regression.h"
#include "Solver/Transport/Search/Link.h"

namespace multiscale
{

/// A regression from which its last candidates have been projected out. Those are nuisances: they
/// always take part, each under a few given kernels with weights of any sign.
class PartialRegression : public Regression
{
public:
  PartialRegression(
    const Regression& whole, const ShapeGrid& grid, int nuisances, const Eigen::MatrixXf& kernels);

  Eigen::MatrixXf Overlap(int candidate, const Signal& kernel, int other, int count) const override;

  /// The weight of each kernel (row) in each nuisance (column) that goes with the links of `fit`.
  Eigen::MatrixXf NuisanceWeights(const TargetFit& fit) const;

private:
  const Regression& Whole;
  Index KernelCount;

  /// Makes the nuisance regressors orthonormal.
  Eigen::MatrixXf Whitening;

  /// The products of those (columns) with each lag of each candidate, and with the target.
  Eigen::MatrixXf Shared;
  Signal Explained;
};

} // namespace multiscale
