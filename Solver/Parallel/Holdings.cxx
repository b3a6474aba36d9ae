// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Parallel/Holdings.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/Parallel.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{

Holdings::Holdings(const std::vector<Index>& counts, int own)
  : Bounds(counts.size() + 1, 0)
  , Rank(own)
{
  std::partial_sum(counts.begin(), counts.end(), this->Bounds.begin() + 1);
}

Holdings Holdings::Even(Index sites)
{
  const Ranks* ranks = SharingRanks();
  if (ranks == nullptr)
  {
    return {};
  }
  const Index groups = (sites + Group - 1) / Group, count = ranks->Count();
  const auto bound = [&](Index rank)
  { return std::min((rank * groups + count - 1) / count * Group, sites); };
  std::vector<Index> counts(count);
  for (Index rank = 0; rank < count; ++rank)
  {
    counts[rank] = bound(rank + 1) - bound(rank);
  }
  return { counts, ranks->Own() };
}

Holdings Holdings::Shrunk(Index count) const
{
  return this->IsWhole() ? Holdings() : Holdings(OnEachRank(count), this->Rank);
}

Index Holdings::LargestCount(Index total) const
{
  Index largest = this->IsWhole() ? total : 0;
  for (std::size_t rank = 1; rank < this->Bounds.size(); ++rank)
  {
    largest = std::max(largest, this->Bounds[rank] - this->Bounds[rank - 1]);
  }
  return largest;
}

void Holdings::Sum(Matrix& values) const
{
  if (!this->IsWhole())
  {
    FromAllRanks({});
    SharingRanks()->Sum(values.data(), values.size());
  }
}

double Holdings::Sum(double value) const
{
  Matrix sum = Matrix::Constant(1, 1, value);
  this->Sum(sum);
  return sum(0);
}

Series Holdings::Collect(const Eigen::Ref<const Series>& own, const std::vector<int>& sites) const
{
  Series collected(own.rows(), sites.size());
  std::vector<std::vector<int>> places(this->IsWhole() ? 1 : this->Bounds.size() - 1);
  std::vector<std::vector<int>> wanted(places.size());
  for (std::size_t place = 0; place < sites.size(); ++place)
  {
    places[this->Holder(sites[place])].push_back(place);
    wanted[this->Holder(sites[place])].push_back(sites[place]);
  }
  const std::vector<int>& here = places[this->Rank];
  ParallelFor(here.size(),
    [&](Index i) { collected.col(here[i]) = own.col(sites[here[i]] - this->First()); });
  if (this->IsWhole())
  {
    return collected;
  }

  wanted[this->Rank].clear();
  const std::vector<std::vector<std::vector<int>>> wishes = OnEachRank(wanted);
  Ranks& ranks = *SharingRanks();
  const std::size_t size = sizeof(float) * own.rows();
  const auto send = [&](int other)
  {
    for (const int site : wishes[other][this->Rank])
    {
      ranks.Send(own.col(site - this->First()).data(), size, other);
    }
  };
  const auto receive = [&](int other)
  {
    for (const int place : places[other])
    {
      ranks.Receive(collected.col(place).data(), size, other);
    }
  };
  // All ranks take their pairs in one order, and the lower of a pair sends first, so that none can
  // wait in a circle.
  for (int lower = 0; lower < this->Rank; ++lower)
  {
    receive(lower);
    send(lower);
  }
  for (int higher = this->Rank + 1; higher < ranks.Count(); ++higher)
  {
    send(higher);
    receive(higher);
  }
  return collected;
}

int Holdings::Holder(int site) const
{
  const auto after = std::upper_bound(this->Bounds.begin(), this->Bounds.end(), site);
  return this->IsWhole() ? 0 : after - this->Bounds.begin() - 1;
}

} // namespace multiscale
