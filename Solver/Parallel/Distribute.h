// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Archive.h"
#include "Solver/Parallel/Holdings.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Parallel/Ranks.h"

#include <iterator>
#include <utility>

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

/// What each rank gave.
template <typename Value>
std::vector<Value> OnEachRank(const Value& own)
{
  std::vector<Value> values;
  for (Bytes& bytes : FromAllRanks(Pack(own)))
  {
    values.push_back(Unpack<Value>(std::exchange(bytes, {})));
  }
  return values;
}

/// Joins what each rank has for its `own` sites into one list for all sites.
template <typename Value>
std::vector<Value> Join(const Holdings& holdings, std::vector<Value> own)
{
  if (holdings.IsWhole())
  {
    return own;
  }
  std::vector<Value> all;
  for (std::vector<Value>& part : OnEachRank(own))
  {
    std::move(part.begin(), part.end(), std::back_inserter(all));
  }
  return all;
}

/// The same for a matrix with one row per site.
template <typename Scalar, int Columns>
auto Join(const Holdings& holdings, Eigen::Matrix<Scalar, Eigen::Dynamic, Columns> own)
{
  if (holdings.IsWhole())
  {
    return own;
  }
  decltype(own) all(holdings.Total(own.rows()), own.cols());
  Index row = 0;
  for (const auto& part : OnEachRank(own))
  {
    all.middleRows(row, part.rows()) = part;
    row += part.rows();
  }
  return all;
}

/// Runs `task` for each of a rank's `columns`, and returns the results for all sites.
template <typename Task>
auto ForEachSite(const Holdings& holdings, Index columns, const Task& task)
{
  std::vector<decltype(task(columns))> own(columns);
  ParallelFor(columns, [&](Index column) { own[column] = task(column); });
  return Join(holdings, std::move(own));
}

} // namespace multiscale
