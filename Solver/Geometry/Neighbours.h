// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

/// For each point, the `count` nearest other points, or all of them if there are fewer; the
/// nearest first. Points at equal distances are ordered by position, so that the answer depends
/// on neither the order of the points nor their origin.
std::vector<std::vector<int>> NearestNeighbours(const Points& points, int count);

/// All points, so that those next to each other in the list tend to be near in space. The sequence
/// of positions does not depend on the order in which they are given.
std::vector<int> SpatialOrder(const Points& points);

/// The mean of the points with each of `count` labels.
Points Centroids(const Points& points, const std::vector<int>& labels, int count);

} // namespace multiscale
