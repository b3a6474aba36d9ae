// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Prepare.h"
#include "Solver/Transport/TransportOptions.h"

#include <set>

namespace multiscale
{

/// The sites that one target may have as sources.
struct SourcePool
{
  /// The nearest first.
  std::vector<int> Sites;

  /// How many sites lie nearer than each, counting those that are no possible source.
  std::vector<int> Ranks;

  /// Those of Sites that must be sources.
  std::vector<int> Required;

  void Add(int site, int rank);
};

/// What the user knows, in terms of the prepared columns.
class Knowledge
{
public:
  /// Throws Error for a name that the record does not have, and for settings that conflict. It
  /// does not read the prepared series.
  Knowledge(const Record& record, const PreparedRecord& prepared, const TransportOptions& options);

  /// From now on edges must run from lower to higher `lateness`, or down the head if all sites have
  /// one. That rules out cycles.
  void Order(const Vector& lateness);

  /// Whether the edge keeps to the order, if there is one.
  bool InOrder(int source, int target) const;

  bool Allows(int source, int target) const;
  bool Requires(int source, int target) const
  {
    return this->Required.count({ source, target }) > 0;
  }

  /// For each site, the allowed ones among its `neighbours`, and the required ones.
  std::vector<SourcePool> Pools(const std::vector<std::vector<int>>& neighbours) const;

  /// The known drivers, a column each. All ranks must call it together.
  Series Forcing(const PreparedRecord& prepared) const;

  const std::set<std::pair<int, int>>& RequiredPairs() const { return this->Required; }

private:
  std::set<std::pair<int, int>> Forbidden;
  std::set<std::pair<int, int>> Required;

  /// The sites into which nothing flows.
  std::set<int> Inputs;

  /// The known drivers among the record's forcing series, and among the sites.
  std::vector<int> ForcingSeries;
  std::vector<int> ForcingSites;
  std::vector<bool> IsForcing;

  Vector Head;
  bool HeadIsComplete = false;
  Vector Lateness;
};

} // namespace multiscale
