// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Prepare/Prepare.h"

namespace multiscale
{

/// Where a descent on equation 4 begins.
struct Outset
{
  std::vector<int> Partition;

  /// Z, which then keeps its zeros. If it is empty, the descent begins as the paper's does: at the
  /// centroids of the partition, with all of Z free.
  Matrix Membership = {};
};

/// The first `count` starts of the kind that the options name.
std::vector<Outset> Outsets(
  const PreparedRecord& record, const Options& options, int count, Monitor& monitor);

} // namespace multiscale
