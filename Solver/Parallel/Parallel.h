// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <cstddef>
#include <functional>

namespace multiscale
{

/// Calls `task` with 0 to `count - 1` on the available threads. Calls may nest. An exception
/// cancels the remaining tasks and reaches the caller.
void ParallelFor(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& task);

/// ParallelFor over runs of at most `longest` numbers, with the first and the count of each. They
/// are shorter if threads would be left idle, so no result may depend on them.
void ParallelForRuns(std::ptrdiff_t count, std::ptrdiff_t longest,
  const std::function<void(std::ptrdiff_t, std::ptrdiff_t)>& task);

/// Runs `work` with at most `threads` threads for every ParallelFor inside it. Zero allows all.
void WithThreads(int threads, const std::function<void()>& work);

} // namespace multiscale
