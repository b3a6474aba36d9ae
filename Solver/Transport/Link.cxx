// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Link.h"

#include <algorithm>

namespace multiscale
{

const Link* TargetFit::LinkFrom(int source) const
{
  const auto link = std::find_if(
    this->Links.begin(), this->Links.end(), [&](const Link& one) { return one.Source == source; });
  return link == this->Links.end() ? nullptr : &*link;
}

Index PlaceOf(int site, const std::vector<int>& sites)
{
  const auto place = std::find(sites.begin(), sites.end(), site);
  return place == sites.end() ? -1 : place - sites.begin();
}

std::vector<std::vector<int>> Neighbourhoods(
  const std::vector<TargetFit>& fits, const std::vector<int>& shared)
{
  std::vector<std::vector<int>> groups(fits.size());
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    groups[target] = Joined(fits[target].Candidates, shared);
    groups[target].push_back(target);
  }
  return groups;
}

Signal NoiseOf(const Series& values, int target, const std::vector<Link>& links)
{
  Signal noise = values.col(target);
  for (const Link& link : links)
  {
    AddFiltered(values.col(link.Source), -link.Gain * link.Kernel, noise);
  }
  return noise;
}

Node NodeOf(const Whitener& noise)
{
  Node node;
  node.NoiseLags = -noise.Taps.tail(noise.Taps.size() - 1).cast<double>();
  node.InnovationVariance = noise.Variance;
  return node;
}

} // namespace multiscale
