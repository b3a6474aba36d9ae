// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

struct Coverage
{
  Index Values = 0;
  Index Pairs = 0; ///< Of values at successive steps.
};

std::vector<Coverage> MeasureCoverage(const Series& values);

/// For each standardised column, an earlier one that it equals, or -1.
std::vector<int> FindCopies(const Series& values);

/// Whether most standardised columns are so smooth that they can hold no noise.
bool IsFreeOfNoise(const Series& values);

} // namespace multiscale
