// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/PairCovariances.h"

#include "Solver/Core/Parallel.h"

#include <algorithm>
#include <utility>

namespace multiscale
{

PairCovariances::PairCovariances(Index series, int reach)
  : MaximumLag(reach)
  , Rows(series)
{
}

std::vector<std::vector<int>> PairCovariances::Lacking(
  const std::vector<std::vector<int>>& groups) const
{
  std::vector<std::vector<const std::vector<int>*>> memberships(this->Rows.size());
  for (const std::vector<int>& group : groups)
  {
    for (const int member : group)
    {
      memberships[member].push_back(&group);
    }
  }
  std::vector<std::vector<int>> lacking(this->Rows.size());
  ParallelFor(this->Rows.size(),
    [&](Index first)
    {
      std::vector<bool> seen(this->Rows.size());
      for (const std::vector<int>* group : memberships[first])
      {
        for (const int second : *group)
        {
          // The parity shares the pairs evenly between their two ends.
          const bool ours = second == first || (first < second) == ((first + second) % 2 == 0);
          if (ours && !seen[second] && !this->Find(first, second))
          {
            lacking[first].push_back(second);
          }
          seen[second] = true;
        }
      }
    });
  return lacking;
}

void PairCovariances::Insert(
  int first, const std::vector<int>& seconds, Eigen::MatrixXf covariances)
{
  const Eigen::MatrixXf& stored = this->Store.emplace_back(std::move(covariances));
  auto& row = this->Rows[first];
  for (std::size_t p = 0; p < seconds.size(); ++p)
  {
    row.emplace_back(seconds[p], &stored(this->MaximumLag, p));
  }
  std::sort(row.begin(), row.end());
}

void PairCovariances::Forget(int series)
{
  this->Rows[series].clear();
  for (auto& row : this->Rows)
  {
    const auto withSeries = [&](const auto& entry) { return entry.first == series; };
    row.erase(std::remove_if(row.begin(), row.end(), withSeries), row.end());
  }
}

PairCovariances::Taps::Taps(Signal weights, int firstLag)
  : Weights(std::move(weights))
  , Reversed(this->Weights.reverse())
  , FirstLag(firstLag)
{
}

void PairCovariances::AddFiltered(
  int series, const Taps& taps, int other, Eigen::Ref<Signal> output) const
{
  if (const float* centre = this->Find(series, other))
  {
    AddSlidingProducts(centre - taps.FirstLag - (taps.Weights.size() - 1), taps.Reversed, output);
    return;
  }
  output.reverseInPlace();
  AddSlidingProducts(
    this->Find(other, series) + taps.FirstLag - (output.size() - 1), taps.Weights, output);
  output.reverseInPlace();
}

SignalView PairCovariances::Autocovariance(int series) const
{
  return Signal::Map(this->Find(series, series) - this->MaximumLag, 2 * this->MaximumLag + 1);
}

const float* PairCovariances::Find(int first, int second) const
{
  const auto& row = this->Rows[first];
  const auto found = std::partition_point(
    row.begin(), row.end(), [&](const auto& entry) { return entry.first < second; });
  return found != row.end() && found->first == second ? found->second : nullptr;
}

} // namespace multiscale
