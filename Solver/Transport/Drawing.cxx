// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drawing.h"

#include "Solver/Transport/Knob.h"

namespace multiscale
{

Network DrawNetwork(const std::vector<TargetFit>& fits, const ConditionedRecord& record)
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
      edge.Kernel(1) += edge.Kernel(0);
      edge.Kernel(0) = 0;
      edge.Drawn = false;
      const double gain = edge.Kernel.sum();
      for (const Link& link : fit.Links)
      {
        if (link.Source == edge.Source)
        {
          const Index back = fits[link.Source].PlaceOf(target);
          edge.Score = link.Evidence;
          edge.Drawn = link.LogOdds > (record.Steadied ? 30 : 2) && gain > 0.06 &&
            (back < 0 || gain > 0.6 * fits[link.Source].MeanKernels.col(back).sum());
        }
      }
      if (gain > 0.003)
      {
        edge.Kernel *= record.Scale(target) / record.Scale(edge.Source);
        network.Edges.push_back(edge);
      }
    }
  }
  return network;
}

} // namespace multiscale
