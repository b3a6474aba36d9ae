// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Paper/LagStatistics.h"

namespace multiscale
{

/// The mean products of a regression's residual with the lags of any series: Slope, less the sum of
/// Gram times each source's kernel.
///
/// It never forms those blocks. Each is Toeplitz, plus a product of two triangular Toeplitz
/// matrices for each end of a stretch, so a hundred sources fit in the cache where their blocks
/// would not.
class ResidualSlopes
{
public:
  /// `kernels` has a column per source. It keeps a reference to `statistics`.
  ResidualSlopes(
    const LagStatistics& statistics, int response, std::vector<int> sources, const Matrix& kernels);

  /// Of the source at this place of the list.
  void SetKernel(Index place, const Eigen::Ref<const Vector>& kernel);
  Eigen::VectorXf OnSource(Index place);

  Eigen::VectorXf On(int series) const;

private:
  /// Where the products of a series with each source begin.
  std::vector<const float*> Find(int series) const;
  Eigen::VectorXf On(int series, const std::vector<const float*>& products) const;

  const LagStatistics* Statistics;
  int Response;
  std::vector<int> Sources;

  /// The lags, filled up to whole vector registers.
  Index Padded;

  Eigen::MatrixXf Kernels;
  Eigen::MatrixXf Reversed;

  /// What the kernels make of the last values before each end (a column), at each shift.
  Eigen::MatrixXf AtEnds;

  /// Find for each source, once it has been needed.
  std::vector<std::vector<const float*>> Found;
};

} // namespace multiscale
