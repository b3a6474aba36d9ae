// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"

#include <functional>
#include <mutex>

namespace multiscale
{

/// Sums of standardised series over the sites of all ranks. Each term is rounded to a multiple of
/// 2^-30, so that the additions are exact up to 2^23, and their order does not matter.
class ExactSum
{
public:
  /// Starts so many `sums` at zero.
  ExactSum(Index steps, Index sums);

  /// Safe on any thread.
  void Add(Index sum, const Eigen::Ref<const Eigen::VectorXf>& term);

  /// Over all ranks, a column per sum. Call it once.
  Series Total(const Holdings& holdings);

private:
  Matrix Sums;
  std::mutex Lock;
};

/// ParallelFor over the groups of a rank's `columns`, with the first and the count of each.
void ForEachGroup(Index columns, const std::function<void(Index, Index)>& task);

/// The product of all sites' series with `weights`, which has a row per site.
Series WeightedSums(const Holdings& holdings, const Series& own, const Eigen::MatrixXf& weights);

/// The products of each site's series (a row) with each of the `others`.
Eigen::MatrixXf ProductsWithSites(
  const Holdings& holdings, const Series& own, const Series& others);

/// The sum of the `term` for each of a rank's `columns`, and of those on all other ranks.
Eigen::VectorXf SumOverSites(const Holdings& holdings, Index columns, Index steps,
  const std::function<Eigen::VectorXf(Index)>& term);

} // namespace multiscale
