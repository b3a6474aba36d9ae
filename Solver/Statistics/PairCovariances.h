// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Statistics/Filtering.h"

#include <vector>

namespace multiscale
{

/// The lagged covariances of chosen pairs of series.
class PairCovariances
{
public:
  PairCovariances(Index series, int reach);

  int Reach() const { return this->MaximumLag; }

  /// For each series, those partners that it lacks yet, such that every group has all its pairs.
  /// Each pair appears once.
  std::vector<std::vector<int>> Lacking(const std::vector<std::vector<int>>& groups) const;

  /// Entry (Reach + lag, p) is the mean of first[t + lag] * seconds[p][t]. Calls with different
  /// `first` may run at the same time.
  void Insert(int first, const std::vector<int>& seconds, const Eigen::MatrixXf& covariances);

  /// Forgets the pairs that were inserted with this `first`.
  void Clear(int first) { this->Rows[first] = {}; }

  /// A filter whose first tap is at lag `FirstLag`, which may be negative.
  struct Taps
  {
    Taps(Signal weights, int firstLag);

    Signal Weights;
    Signal Reversed;
    int FirstLag;
  };

  /// Adds to output[lag] the covariance of `series`, filtered by `taps`, with other[t - lag].
  void AddFiltered(int series, const Taps& taps, int other, Eigen::Ref<Signal> output) const;

  /// At lags 0 to Reach.
  SignalView Autocovariance(int series) const;

private:
  /// The value at lag 0, or null if the pair is not stored in this order.
  const float* Find(int first, int second) const;

  struct Row
  {
    std::vector<std::pair<int, int>> Columns; ///< Partner and column, sorted.
    Eigen::MatrixXf Values;
  };

  int MaximumLag;
  std::vector<Row> Rows;
};

} // namespace multiscale
