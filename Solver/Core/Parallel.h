// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <cstddef>
#include <functional>

namespace multiscale
{

/// Calls `task` with 0 to `count - 1` on the available threads. Calls may nest. An exception
/// cancels the remaining tasks and reaches the caller.
void ParallelFor(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& task);

/// Runs `work` with at most `threads` threads for every ParallelFor inside it. Zero allows all.
void WithThreads(int threads, const std::function<void()>& work);

} // namespace multiscale
