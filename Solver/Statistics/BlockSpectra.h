// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

/// The Fourier transforms of consecutive blocks of some series. Lagged products follow from them
/// at a few operations per step and pair, however many lags are wanted.
class BlockSpectra
{
public:
  /// Prepares for lags from -reach to reach.
  explicit BlockSpectra(int reach);

  Index BlockLength() const { return this->Forward.cols(); }

  /// Transforms every column, for sums over `count` blocks from block `first` on. A negative
  /// count covers all steps. Missing values and steps outside `values` count as zero.
  void Assign(const Eigen::Ref<const Series>& values, Index first = 0, Index count = -1);

  /// Adds or replaces the series from `first` on, over the assigned blocks.
  void Put(int first, const Eigen::Ref<const Series>& values);

  /// Entry (reach + lag, p) is the sum over t of first[t + lag] * seconds[p][t].
  Eigen::MatrixXf Products(int first, const std::vector<int>& seconds) const;

  /// The same at lags 0 to reach alone, for a series that is not one of the columns.
  Eigen::MatrixXf ProductsAhead(
    const Eigen::Ref<const Eigen::VectorXf>& first, const std::vector<int>& seconds) const;

private:
  Eigen::MatrixXf Transform(const Eigen::Ref<const Eigen::VectorXf>& values) const;

  /// At lags 0 to reach: one column per series of `seconds`, then with two `Sides` as many for the
  /// negative lags.
  template <int Sides>
  Eigen::MatrixXf Multiply(const Eigen::MatrixXf& own, const std::vector<int>& seconds) const;

  /// The transform of a block padded to twice its length, real parts above imaginary ones. At
  /// these sizes a matrix product outruns a scalar FFT.
  Eigen::MatrixXf Forward;
  Eigen::MatrixXf Inverse; ///< At lags 0 to reach.
  Eigen::VectorXf Shift;   ///< Moves a block into the padding.

  Index First = 0;
  Index Count = 0;

  /// Per series, one column per block, with one more block at either end.
  std::vector<Eigen::MatrixXf> Spectra;
};

} // namespace multiscale
