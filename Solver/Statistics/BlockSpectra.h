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
  /// One column per block, with one more block at either end.
  using Spectrum = Eigen::MatrixXf;

  /// A series, and the stored ones to multiply it by.
  struct Request
  {
    const Spectrum* First = nullptr;
    std::vector<int> Seconds;
  };

  /// The requests of one call read each stored series once between them. So many of them, if they
  /// are for neighbours, make up for spectra that do not fit in the cache.
  static constexpr Index Batch = 8;

  /// Prepares for lags from -reach to reach.
  explicit BlockSpectra(int reach);

  Index BlockLength() const { return this->Cosines.rows() - 1; }

  /// Makes room for so many `series`, and for sums over all their `steps`.
  void Reserve(Index series, Index steps);

  /// Stores every column, for sums over `count` blocks from block `first` on. A negative count
  /// covers all steps.
  void Assign(const Eigen::Ref<const Series>& values, Index first = 0, Index count = -1);

  /// Over the blocks of the sums. Missing values and steps outside `values` count as zero.
  Spectrum Transform(const Eigen::Ref<const Eigen::VectorXf>& values) const;

  /// A stored series. It is empty until it is set.
  Spectrum& operator[](int series) { return this->Spectra[series]; }
  const Spectrum& operator[](int series) const { return this->Spectra[series]; }

  /// Per request, entry (reach + lag, p) is the sum over t of First[t + lag] * Seconds[p][t]. Not
  /// even its rounding depends on what else is requested.
  std::vector<Eigen::MatrixXf> Products(const std::vector<Request>& requests) const;

  /// The same at lags 0 to reach alone.
  std::vector<Eigen::MatrixXf> ProductsAhead(const std::vector<Request>& requests) const;

private:
  /// At lags 0 to reach, and for each request in turn: one column per second series, then with two
  /// `sides` as many for the negative lags.
  Eigen::MatrixXf Multiply(const std::vector<Request>& requests, int sides) const;

  /// The transform of a block padded to twice its length: the real parts from the block's even
  /// half, and below them the imaginary ones from its odd half. Phases count from its middle, which
  /// cancels in every product. At these sizes matrix products outrun a scalar FFT.
  Eigen::MatrixXf Cosines;
  Eigen::MatrixXf Sines;

  Eigen::MatrixXf Inverse; ///< At lags 0 to reach.
  Eigen::VectorXf Shift;   ///< Moves a block into the padding.

  Index First = 0;
  Index Count = 0;
  std::vector<Spectrum> Spectra;
};

} // namespace multiscale
