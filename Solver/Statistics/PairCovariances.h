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

  /// Some pairs with one series in common.
  struct Partners
  {
    int First = 0;
    std::vector<int> Seconds;
  };

  /// The pairs that it lacks yet for every group to have all its own. Each appears once.
  std::vector<Partners> Lacking(const std::vector<std::vector<int>>& groups) const;

  /// Entry (Reach + lag, p) is the mean of First[t + lag] * Seconds[p][t]. Threads may insert at
  /// once for different Firsts.
  void Insert(const Partners& pairs, const Eigen::MatrixXf& covariances);

  /// Drops every pair with one of the `count` series from `first` on.
  void Forget(int first, int count);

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

  /// Per first series, its partners in order, each with its covariances.
  std::vector<std::vector<std::pair<int, Signal>>> Rows;
};

} // namespace multiscale
