// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <vector>

namespace multiscale
{

/// One site's values at increasing times, none of them missing.
struct Samples
{
  std::vector<double> Times;
  std::vector<double> Values;
};

} // namespace multiscale
