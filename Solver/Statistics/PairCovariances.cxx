// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/PairCovariances.h"

#include "Solver/Parallel/Parallel.h"

#include <algorithm>
#include <map>
#include <utility>

namespace multiscale
{

PairCovariances::PairCovariances(Index series, int reach)
  : MaximumLag(reach)
  , Rows(series)
{
}

std::vector<PairCovariances::Partners> PairCovariances::Lacking(
  const std::vector<std::vector<int>>& groups) const
{
  std::map<int, std::vector<const std::vector<int>*>> memberships;
  for (const std::vector<int>& group : groups)
  {
    for (const int member : group)
    {
      memberships[member].push_back(&group);
    }
  }
  std::vector<Partners> lacking;
  lacking.reserve(memberships.size());
  for (const auto& member : memberships)
  {
    lacking.push_back({ member.first, {} });
  }
  ParallelFor(lacking.size(),
    [&](Index place)
    {
      const int first = lacking[place].First;
      std::vector<bool> seen(this->Rows.size());
      for (const std::vector<int>* group : memberships.at(first))
      {
        for (const int second : *group)
        {
          // The parity shares the pairs evenly between their two ends.
          const bool ours = second == first || (first < second) == ((first + second) % 2 == 0);
          if (ours && !seen[second] && !this->Find(first, second))
          {
            lacking[place].Seconds.push_back(second);
          }
          seen[second] = true;
        }
      }
    });
  const auto none = [](const Partners& pairs) { return pairs.Seconds.empty(); };
  lacking.erase(std::remove_if(lacking.begin(), lacking.end(), none), lacking.end());
  return lacking;
}

void PairCovariances::Insert(const Partners& pairs, const Eigen::MatrixXf& covariances)
{
  auto& row = this->Rows[pairs.First];
  for (std::size_t p = 0; p < pairs.Seconds.size(); ++p)
  {
    row.emplace_back(pairs.Seconds[p], covariances.col(p));
  }
  std::sort(row.begin(), row.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
}

void PairCovariances::Forget(int first, int count)
{
  const auto forgotten = [&](const auto& entry)
  { return entry.first >= first && entry.first < first + count; };
  std::fill_n(this->Rows.begin() + first, count, decltype(this->Rows)::value_type());
  for (auto& row : this->Rows)
  {
    row.erase(std::remove_if(row.begin(), row.end(), forgotten), row.end());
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
  return found != row.end() && found->first == second ? &found->second(this->MaximumLag) : nullptr;
}

} // namespace multiscale
