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

/// The same, with the tasks taken in the `order` given, which lists each of them once.
template <typename Task>
auto DistributeInOrder(const std::vector<int>& order, const Task& task)
{
  auto inOrder = Distribute(order.size(), [&](std::ptrdiff_t place) { return task(order[place]); });
  decltype(inOrder) results(order.size());
  for (std::size_t place = 0; place < order.size(); ++place)
  {
    results[order[place]] = std::move(inOrder[place]);
  }
  return results;
}

} // namespace multiscale
