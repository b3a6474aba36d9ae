// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

/// Which rank holds the series of which sites: each a run of them, in the order of the ranks. A
/// rank's series are the columns of a matrix, so site First() + c is its column c. What is small,
/// such as positions and the model, every rank has for all sites.
///
/// Unless the holdings are whole, all ranks must call alike whatever involves the others.
class Holdings
{
public:
  /// Even holdings part only between groups of so many sites. Sums over a group, and the alignment
  /// of a column, which decides how it is rounded, are then the same on any number of ranks.
  static constexpr Index Group = 16;

  /// Every rank holds all sites.
  Holdings() = default;

  /// Rank r holds `counts[r]` sites, and this is rank `own`.
  Holdings(const std::vector<Index>& counts, int own);

  /// Equal shares for the ranks of the current job.
  static Holdings Even(Index sites);

  /// The holdings once each rank has only `count` columns left.
  Holdings Shrunk(Index count) const;

  bool IsWhole() const { return this->Bounds.empty(); }
  Index First() const { return this->IsWhole() ? 0 : this->Bounds[this->Rank]; }

  /// Of the sites on all ranks, given the number of `own` ones.
  Index Total(Index own) const { return this->IsWhole() ? own : this->Bounds.back(); }

  /// The number of own sites, given the `total`.
  Index Count(Index total) const
  {
    return this->IsWhole() ? total : this->Bounds[this->Rank + 1] - this->First();
  }

  /// The largest Count on any rank.
  Index LargestCount(Index total) const;

  /// Replaces each value by its sum over the ranks. Unless that is exact, as for counts, its
  /// rounding depends on their number: see ExactSum.
  void Sum(Matrix& values) const;
  double Sum(double value) const;

  /// The series of any `sites`, a column each. Each rank asks for its own choice.
  Series Collect(const Eigen::Ref<const Series>& own, const std::vector<int>& sites) const;

private:
  int Holder(int site) const;

  std::vector<Index> Bounds;
  int Rank = 0;
};

} // namespace multiscale
