// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Parallel/Parallel.h"

#include "Solver/Parallel/Ranks.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace multiscale
{

void ParallelFor(std::ptrdiff_t count, const std::function<void(std::ptrdiff_t)>& task)
{
  const WithinOneRank alone;
  // A context of its own: an inner loop that an outer one cancelled would return half done.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(std::ptrdiff_t{ 0 }, count, task, context);
}

void ParallelForRuns(std::ptrdiff_t count, std::ptrdiff_t longest,
  const std::function<void(std::ptrdiff_t, std::ptrdiff_t)>& task)
{
  constexpr std::ptrdiff_t RunsPerThread = 4;
  const std::ptrdiff_t length = std::clamp<std::ptrdiff_t>(
    count / (RunsPerThread * tbb::this_task_arena::max_concurrency()), 1, longest);
  ParallelFor((count + length - 1) / length,
    [&](std::ptrdiff_t run) { task(run * length, std::min(length, count - run * length)); });
}

void WithThreads(int threads, const std::function<void()>& work)
{
  const int available = tbb::this_task_arena::max_concurrency();
  tbb::task_arena(threads > 0 ? std::min(threads, available) : available).execute(work);
}

} // namespace multiscale
