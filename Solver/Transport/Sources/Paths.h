// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"

#include <functional>

namespace multiscale
{

/// Two sites on one path, and what passes from the first to the second.
struct Reach
{
  int From = 0;
  int To = 0;
  Connection Passing;

  /// The share of the replicates in which it carries enough to count.
  double Confidence = Missing;
};

using PairRule = std::function<bool(int from, int to)>;

/// Joins the `sites` that tracer has reached along its paths, nearest first. Sites that merely
/// share a source are not joined. The reaches form no cycle.
std::vector<Reach> TracePaths(const SourceModel& model, const std::vector<int>& sites,
  const PairRule& allowed, const std::vector<std::pair<int, int>>& required);

} // namespace multiscale
