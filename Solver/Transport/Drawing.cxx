// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drawing.h"

#include "Solver/Transport/Knob.h"

#include <map>

namespace multiscale
{

Network DrawNetwork(const std::vector<TargetFit>& fits, const ConditionedRecord& record, double odds)
{
  Network network;
  for (int target = 0; target < static_cast<int>(fits.size()); ++target)
  {
    const TargetFit& fit = fits[target];
    network.Nodes.push_back(NodeOf({ Convolve(fit.Noise.Taps, record.Prefilter),
      fit.Noise.Variance * std::pow(record.Scale(target), 2) }));
    for (std::size_t c = 0; c < fit.Candidates.size(); ++c)
    {
      Edge edge;
      edge.Source = fit.Candidates[c];
      edge.Target = target;
      edge.Kernel = fit.MeanKernels.col(c).cast<double>();
      edge.Drawn = false;
      const double gain = edge.Kernel.sum();
      for (const Link& link : fit.Links)
      {
        if (link.Source == edge.Source)
        {
          const Index back = PlaceOf(target, fits[link.Source].Candidates);
          edge.Score = link.Evidence;
          edge.Drawn = link.LogOdds > odds && gain > Knob("least", 0.06) &&
            (back < 0 || gain > Knob("back", 0.6) * fits[link.Source].MeanKernels.col(back).sum());
        }
      }
      if (gain > 0.003)
      {
        edge.Kernel *= record.Scale(target) / record.Scale(edge.Source);
        network.Edges.push_back(edge);
      }
    }
  }
  std::vector<double> best(fits.size());
  for (const Edge& e : network.Edges) if (e.Drawn) best[e.Source] = std::max(best[e.Source], e.Score);
  for (Edge& e : network.Edges) if (e.Score < Knob("relout", 0) * best[e.Source]) e.Drawn = false;
  std::map<std::pair<int, int>, double> drawn;
  for (const Edge& e : network.Edges) if (e.Drawn) drawn[{ e.Source, e.Target }] = e.Kernel.sum();
  for (Edge& e : network.Edges)
  {
    for (auto it = drawn.lower_bound({ e.Source, 0 }); e.Drawn && it != drawn.end() && it->first.first == e.Source; ++it)
    {
      const auto second = drawn.find({ it->first.second, e.Target });
      if (second != drawn.end() && std::max(it->second * second->second, Knob("detour", 0.9) * std::min(it->second, second->second)) > e.Kernel.sum()) e.Drawn = false;
    }
  }
  return network;
}

} // namespace multiscale
