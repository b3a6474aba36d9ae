// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

struct NodePair
{
  int First = 0;
  int Second = 0;
};

/// Entry (reach + lag, p) is the sum over t of values(t + lag, First) * values(t, Second) for pair
/// p, with lag from -reach to reach. Missing values and steps outside `values` count as zero.
///
/// The cost per pair is linear in the steps and nearly independent of `reach`. It is lowest when
/// pairs with the same First follow each other.
Eigen::MatrixXf LaggedProducts(const Eigen::Ref<const Series>& values,
  const std::vector<NodePair>& pairs, int reach, Monitor* monitor = nullptr);

} // namespace multiscale
