// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Random.h"
#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

/// Lloyd's clustering of the columns, from `count` of them drawn uniformly at random. Missing
/// values count as the mean, zero. No cluster is empty.
std::vector<int> KMeans(const Series& values, int count, RandomEngine& engine);

/// For each row the column of its largest entry, except that every column gets at least one row.
std::vector<int> AssignRows(const Matrix& preferences);

} // namespace multiscale
