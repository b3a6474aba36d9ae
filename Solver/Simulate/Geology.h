// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Random.h"
#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

/// A value per cell, indexed (x, y). Cell (x, y) has its centre at (x + 0.5, y + 0.5).
using Field = Eigen::ArrayXXf;
using Mask = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;

struct Cell
{
  Index X = 0;
  Index Y = 0;
};

/// Channels that meander from the left side to the right one, and merge and split on the way.
Mask DrawChannels(Index width, Index height, RandomEngine& random);

/// Log-normal and smooth, with a median of 1 in the channels and 1 / `contrast` elsewhere.
Field DrawPermeability(const Mask& channels, double contrast, RandomEngine& random);

/// Cells from left to right, of which no two touch and about `channelShare` lie in channels.
std::vector<Cell> DrawSites(
  const Mask& channels, int count, double channelShare, RandomEngine& random);

} // namespace multiscale
