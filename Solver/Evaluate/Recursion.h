// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

#include <vector>

namespace multiscale
{

/// A network's equations, to be stepped through a record with one column per node. Every row that
/// is passed needs Lags() rows before it.
class Recursion
{
public:
  explicit Recursion(const Network& network);

  int Lags() const { return this->LongestLag; }

  /// All nodes, each after those that act on it within a step.
  const std::vector<int>& Order() const { return this->Sequence; }

  /// What the earlier rows add to a node.
  float FromPast(const Series& values, Index row, int node) const;

  /// What the other nodes add to it within the step.
  float FromPresent(const Series& values, Index row, int node) const;

  /// Turns the rows from `begin` to `end` from innovations into values.
  void Run(Series& values, Index begin, Index end) const;

  /// The transpose of Run from row Lags() to the last, as a linear map of all rows.
  void RunTransposed(Series& values) const;

private:
  struct Term
  {
    int Source = 0;
    Eigen::VectorXf Weights; ///< The longest lag first, and lag 1 last.
  };

  std::vector<std::vector<Term>> Past;
  std::vector<std::vector<std::pair<int, float>>> Present;
  std::vector<int> Sequence;
  int LongestLag = 0;
};

} // namespace multiscale
