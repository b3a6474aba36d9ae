// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// The lagged covariances of all pairs of components. Any block Toeplitz matrix built from them is
/// positive semidefinite.
struct LatentCovariance
{
  int Components = 0;
  int Reach = 0;

  /// The number of steps behind each average.
  double Samples = 0;

  /// Entry (Reach + lag, first * Components + second) is the mean of x_first[t + lag] x_second[t].
  Matrix Values;

  double operator()(int first, int second, int lag) const
  {
    return this->Values(this->Reach + lag, first * this->Components + second);
  }
};

/// The step of the alternating fit that finds A. The methods differ in it.
class EdgeEstimator
{
public:
  virtual ~EdgeEstimator() = default;

  /// The longest lag at which Estimate reads the covariances.
  virtual int Reach() const = 0;

  /// A network with one node per component, each with its InnovationVariance. `previous` is the
  /// last estimate; before the first, it has nodes without lags and no edges.
  virtual Network Estimate(const LatentCovariance& covariance, const Network& previous) const = 0;

  /// What Estimate adds to half the summed innovation variances in the sum that it minimises.
  virtual double Penalty(const Network& /*network*/) const { return 0; }
};

} // namespace multiscale
