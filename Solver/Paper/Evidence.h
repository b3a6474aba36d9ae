// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

#include <functional>

namespace multiscale
{

/// What the data say about the kernels of a network, to second order.
struct Evidence
{
  /// The covariances of one node with another, both at the lags from 1.
  std::function<Matrix(int, int)> Gram;

  /// For each node, the variance of what the past cannot tell about it.
  Vector Surprises;

  double Samples = 0;

  /// The chi-square that an edge must earn for each lag that its kernel uses.
  double PricePerLag = 0;
};

/// Scores each edge by the chi-square of what it adds beyond the target's own past and its other
/// edges. Draws those of positive gain that chance would not give. The penalty that forecasts best
/// leaves many tiny kernels, which stay in the model.
void ScoreEdges(const Evidence& evidence, Network& network);

/// Draws gain, delay and spread of each drawn edge `count` times from their sampling distribution.
/// An edge lapses in a replicate in which its score falls short, unless the fit's did too.
void ReplicateEdges(const Evidence& evidence, int count, int seed, Network& network);

} // namespace multiscale
