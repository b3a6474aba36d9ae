// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{

/// Pairs of components, each as first * components + second, in rising order. With a pair comes its
/// reverse.
using ComponentPairs = std::vector<Index>;

inline ComponentPairs AllPairs(Index components)
{
  ComponentPairs pairs(components * components);
  std::iota(pairs.begin(), pairs.end(), 0);
  return pairs;
}

/// The lagged covariances of pairs of components. Any block Toeplitz matrix built from them is
/// positive semidefinite.
struct LatentCovariance
{
  int Components = 0;
  int Reach = 0;

  /// The number of steps behind each average.
  double Samples = 0;

  ComponentPairs Pairs;

  /// One column per pair. Row Reach + lag is the mean of x_first[t + lag] x_second[t].
  Matrix Values;

  /// The pair must be among Pairs. If those are all, it is first * Components + second.
  Index ColumnOf(int first, int second) const
  {
    const Index pair = first * this->Components + second;
    return this->Values.cols() == this->Components * this->Components
      ? pair
      : std::lower_bound(this->Pairs.begin(), this->Pairs.end(), pair) - this->Pairs.begin();
  }

  double operator()(int first, int second, int lag) const
  {
    return this->Values(this->Reach + lag, this->ColumnOf(first, second));
  }
};

/// The step of the alternating fit that finds A. The methods differ in it.
class EdgeEstimator
{
public:
  virtual ~EdgeEstimator() = default;

  /// The longest lag at which Estimate reads the covariances.
  virtual int Reach() const = 0;

  /// The pairs whose covariances it reads. Unless the partition is kept, they must be all.
  virtual ComponentPairs Pairs(Index components) const { return AllPairs(components); }

  /// A network with one node per component, each with its InnovationVariance. `previous` is the
  /// last estimate; before the first, it has nodes without lags and no edges.
  virtual Network Estimate(const LatentCovariance& covariance, const Network& previous) const = 0;

  /// What Estimate adds to half the summed innovation variances in the sum that it minimises.
  virtual double Penalty(const Network& /*network*/) const { return 0; }
};

} // namespace multiscale
