// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Statistics/Filtering.h"

#include <deque>
#include <vector>

namespace multiscale
{

/// The lagged covariances of chosen pairs of series.
class PairCovariances
{
public:
  PairCovariances(Index series, int reach);

  // A copy would point into the original.
  PairCovariances(PairCovariances&&) = default;

  int Reach() const { return this->MaximumLag; }

  /// For each series, those partners that it lacks yet, such that every group has all its pairs.
  /// Each pair appears once.
  std::vector<std::vector<int>> Lacking(const std::vector<std::vector<int>>& groups) const;

  /// Entry (Reach + lag, p) is the mean of first[t + lag] * seconds[p][t].
  void Insert(int first, const std::vector<int>& seconds, Eigen::MatrixXf covariances);

  /// Drops every pair with this series.
  void Forget(int series);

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

  /// At lags -Reach to Reach.
  SignalView Autocovariance(int series) const;

private:
  /// The value at lag 0, or null if the pair is not stored in this order.
  const float* Find(int first, int second) const;

  int MaximumLag;
  std::deque<Eigen::MatrixXf> Store;

  /// Per first series, its partners in order, each with its value at lag 0 in Store.
  std::vector<std::vector<std::pair<int, const float*>>> Rows;
};

} // namespace multiscale
