// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/RiverFit.h"

#include "Solver/Model/River.h"

#include <limits>

namespace multiscale
{
namespace
{

/// Pools that hold, and require, just the edges of the river within `network`.
std::vector<SourcePool> RiverPools(
  Network network, const Knowledge& knowledge, const Points& positions)
{
  for (Edge& edge : network.Edges)
  {
    const bool required = knowledge.Requires(edge.Source, edge.Target);
    edge.Score = required ? std::numeric_limits<double>::infinity() : edge.Score;
  }
  DrawAsRiver(network, positions);
  std::vector<SourcePool> pools(network.Nodes.size());
  for (const Edge& edge : network.Edges)
  {
    if (edge.Drawn)
    {
      pools[edge.Target].Add(edge.Source, 0);
      pools[edge.Target].Required.push_back(edge.Source);
    }
    else if (knowledge.Requires(edge.Source, edge.Target))
    {
      throw Error("RequiredEdges give a site two outlets or form a cycle, which a River does not ",
        "allow. Remove one of them, or set Network to General.");
    }
  }
  return pools;
}

} // namespace

std::vector<TargetFit> ConfineToRiver(const std::vector<TargetFit>& fits,
  const EdgeSelection& selection, const Knowledge& knowledge, const Points& positions,
  const PoolFitter& fitPools)
{
  std::vector<TargetFit> confined =
    fitPools(RiverPools(selection.Select(fits, {}, knowledge), knowledge, positions));
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    for (Link& link : confined[target].Links)
    {
      const Link* first = fits[target].LinkFrom(link.Source);
      link.Evidence = first->Evidence;
      link.LogOdds = first->LogOdds;
      link.Share = first->Share;
    }
  }
  return confined;
}

} // namespace multiscale
