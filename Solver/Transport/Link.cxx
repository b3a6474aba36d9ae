// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Link.h"

#include <algorithm>

namespace multiscale
{

Index PlaceOf(int site, const std::vector<int>& sites)
{
  const auto place = std::find(sites.begin(), sites.end(), site);
  return place == sites.end() ? -1 : place - sites.begin();
}

std::vector<std::vector<int>> Neighbourhoods(const std::vector<TargetFit>& fits)
{
  std::vector<std::vector<int>> groups;
  for (const TargetFit& fit : fits)
  {
    const int target = groups.size();
    groups.emplace_back(fit.Candidates).push_back(target);
  }
  return groups;
}

Node NodeOf(const Whitener& noise)
{
  Node node;
  node.NoiseLags = -noise.Taps.tail(noise.Taps.size() - 1).cast<double>();
  node.InnovationVariance = noise.Variance;
  return node;
}

} // namespace multiscale
