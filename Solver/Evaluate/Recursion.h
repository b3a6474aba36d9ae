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
  /// With `reversed`, every node acts on its sources. Run backwards in time, that is the transpose.
  explicit Recursion(const Network& network, bool reversed = false);

  int Lags() const { return this->LongestLag; }

  /// All nodes, each after those that act on it within a step.
  const std::vector<int>& Order() const { return this->Sequence; }

  /// What the earlier rows add to a node.
  float FromPast(const Series& values, Index row, int node) const;

  /// What the other nodes add to it within the step.
  float FromPresent(const Series& values, Index row, int node) const;

  /// Turns the rows from `begin` to `end` from innovations into values.
  void Run(Series& values, Index begin, Index end) const;

private:
  static constexpr int Width = 8;
  using Packet = Eigen::Array<float, Width, 1>;

  /// The weights of a source at the lags Longest, Longest - 1 and so on.
  struct Taps
  {
    int Source = 0;
    int Longest = 0;
    Eigen::Array<float, Width, 1, Eigen::DontAlign> Weights;
  };

  void Connect(int source, int target, const Vector& weights);

  std::vector<std::vector<Taps>> Past;
  std::vector<std::vector<std::pair<int, float>>> Present;
  std::vector<int> Sequence;
  int LongestLag = 0;
};

} // namespace multiscale
