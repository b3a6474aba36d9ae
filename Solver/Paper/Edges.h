// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

#include <functional>

namespace multiscale
{

/// Adds a kernel on the lags from 1 as an edge, or as the target's own lags, unless it is zero.
void SetKernel(Network& network, int source, int target, const Eigen::Ref<const Vector>& kernel);

/// Scores each edge by the chi-square of what its source adds beyond the target's own past, and
/// draws those that chance would not give. The penalty that forecasts best
/// leaves many tiny kernels, which stay in the model.
///
/// `gram(a, b)` holds the covariances of node a with node b, both at the lags from 1.
/// `surprises` holds the variance of what the past cannot tell about each node.
void ScoreEdges(Network& network, const std::function<Matrix(int, int)>& gram,
  const Vector& surprises, double samples);

} // namespace multiscale
