// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Ranks.h"
#include "Solver/Storage/Archive.h"

namespace multiscale
{

/// ParallelFor over all ranks: every rank gets task(0) to task(count - 1). See ShareTasks for the
/// rules, and Archive for the types that a task may return.
template <typename Task>
auto Distribute(std::ptrdiff_t count, const Task& task)
{
  using Value = decltype(task(count));
  std::vector<Value> results(count);
  ShareTasks(
    count, [&](std::ptrdiff_t index) { results[index] = task(index); },
    [&](std::ptrdiff_t index) { return Pack(results[index]); },
    [&](std::ptrdiff_t index, std::string_view bytes) { results[index] = Unpack<Value>(bytes); });
  return results;
}

} // namespace multiscale
