// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

/// About `count` evenly spread values: enough for a quantile, and much quicker than all.
template <typename Values>
Eigen::ArrayXd Thinned(const Values& values, Index count = 256)
{
  return values(Eigen::seq(0, values.size() - 1, (values.size() / count) | 1))
    .template cast<double>();
}

} // namespace multiscale
