// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"

#include <vector>

namespace multiscale
{

struct SampleCount
{
  Index Values = 0;
  Index Pairs = 0; ///< Of values at successive steps.
};

std::vector<SampleCount> CountSamples(const Series& values, const Holdings& held);

/// For each standardised site, an earlier one that it equals, or -1.
std::vector<int> FindCopies(const Series& values, const Holdings& held);

/// Whether most standardised sites are so smooth that they can hold no noise.
bool IsFreeOfNoise(const Series& values, const Holdings& held);

} // namespace multiscale
