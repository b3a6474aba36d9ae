// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <cstdint>
#include <random>

namespace multiscale
{

using RandomEngine = std::mt19937_64;

/// The generator of one independent task. Giving each task its own keeps results the same on any
/// number of threads.
inline RandomEngine RandomStream(int seed, std::int64_t task = 0)
{
  std::seed_seq sequence{ static_cast<std::int64_t>(seed), task };
  return RandomEngine(sequence);
}

} // namespace multiscale
