// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"

#include <vector>

namespace multiscale
{

/// Per site, a number that grows downstream, for records in which travel is faster than sampling.
/// Within one step a fit cannot tell source from target, but the target still trails a little.
/// Following one number for all pairs rules out cycles.
Vector Lateness(
  const Series& values, const Holdings& held, const std::vector<std::vector<int>>& neighbours);

} // namespace multiscale
