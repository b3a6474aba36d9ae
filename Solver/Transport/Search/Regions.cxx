// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/Regions.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/SiteSums.h"

#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

constexpr Index MostLargest = 48;

} // namespace

Regions::Regions(int sites, int firstSum)
  : Largest(sites)
{
  std::iota(this->Largest.begin(), this->Largest.end(), 0);
  // The smallest regions are the groups that no two ranks share.
  for (Index size = Holdings::Group; size > 1;)
  {
    const std::vector<int> parts = std::exchange(this->Largest, {});
    for (auto begin = parts.begin(); begin != parts.end();)
    {
      const auto end = begin + std::min(size, parts.end() - begin);
      this->Largest.push_back(firstSum + this->Parts.size());
      this->Parts.emplace_back(std::exchange(begin, end), end);
    }
    this->All = Joined(this->All, this->Largest);
    size = std::min<Index>((this->Largest.size() + MostLargest - 1) / MostLargest, Holdings::Group);
  }
}

Series Regions::SumUp(const SiteSeries& sites) const
{
  const Index groups = (sites.Own.cols() + Holdings::Group - 1) / Holdings::Group;
  std::vector<Signal> smallest(groups, Signal::Zero(sites.Steps()));
  ForEachGroup(sites.Own.cols(),
    [&](Index first, Index count)
    {
      for (Index column = first; column < first + count; ++column)
      {
        smallest[first / Holdings::Group] += ZeroFilled(sites.Own.col(column)) / std::sqrt(count);
      }
    });
  smallest = Join(sites.Held, std::move(smallest));

  Series sums = Series::Zero(sites.Steps(), this->Parts.size());
  for (std::size_t region = 0; region < this->Parts.size(); ++region)
  {
    if (region < smallest.size())
    {
      sums.col(region) = std::exchange(smallest[region], {});
      continue;
    }
    for (const int part : this->Parts[region])
    {
      sums.col(region) +=
        sums.col(part - this->All.front()) / std::sqrt(this->Parts[region].size());
    }
  }
  return sums;
}

std::vector<int> Regions::Suspects(const CandidateScreen& screen, Eigen::MatrixXf products) const
{
  std::vector<int> tried = this->Largest;
  while (!tried.empty())
  {
    std::vector<int> parts;
    for (const int sum : screen.Outstanding(tried, products, 2))
    {
      parts = Joined(parts, this->Parts[sum - this->All.front()]);
    }
    if (parts.empty() || parts.front() < this->All.front())
    {
      return parts;
    }
    tried = parts;
    products = screen.Statistics.ProductsWith({ screen.Request(tried) }).front();
  }
  return {};
}

} // namespace multiscale
