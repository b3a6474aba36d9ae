// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Components/BridgeKernels.h"

#include "Solver/Kernels/StationaryRegression.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Transport/Search/KernelSearch.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Common drivers remain in the latent series and mimic fast kernels. So however long the record,
/// it counts as no more steps than this against the bridges' delays.
constexpr double MostSamples = 100;

PairCovariances Gather(const LatentCovariance& latent, const std::vector<TargetFit>& fits)
{
  PairCovariances covariances(latent.Components, latent.Reach);
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    for (const auto& pairs : covariances.Lacking({ Neighbourhood(target, fits[target]) }))
    {
      covariances.Insert(pairs,
        Eigen::MatrixXf::NullaryExpr(latent.Values.rows(), pairs.Seconds.size(),
          [&](Index row, Index p)
          { return latent(pairs.First, pairs.Seconds[p], row - latent.Reach); }));
    }
  }
  return covariances;
}

LinkPrior PriorOf(const std::vector<const Bridge*>& bridges, const ShapeGrid& grid)
{
  const Index count = bridges.size();
  LinkPrior prior{ Eigen::ArrayXXf(grid.Size(), count), Eigen::ArrayXf(count) };
  for (Index c = 0; c < count; ++c)
  {
    const Signal expected = grid.Kernel(grid.Clamp({ bridges[c]->Delay, 0.5 }));
    const Eigen::ArrayXf shares =
      grid.SharesNear(KernelFeatures(expected), { 0.03F, 0.1F }, 1, grid.Area);
    prior.LogOdds.col(c) = RequiredLogOdds + (shares + 1e-20F).log();
    prior.GainScale(c) = 0.1 + bridges[c]->Share;
  }
  return prior;
}

} // namespace

BridgeKernels::BridgeKernels(std::vector<Bridge> bridges, int lags)
  : Bridges(std::move(bridges))
  , Grid(lags, false)
{
}

int BridgeKernels::Reach() const
{
  return this->Grid.Lags + NoiseOrder;
}

Network BridgeKernels::Estimate(const LatentCovariance& covariance, const Network&) const
{
  std::vector<TargetFit> fits(covariance.Components);
  std::vector<std::vector<const Bridge*>> incoming(covariance.Components);
  for (const Bridge& bridge : this->Bridges)
  {
    fits[bridge.Target].Candidates.push_back(bridge.Source);
    incoming[bridge.Target].push_back(&bridge);
  }
  const PairCovariances covariances = Gather(covariance, fits);
  ParallelFor(covariance.Components,
    [&](Index target)
    {
      TargetFit& fit = fits[target];
      const LinkPrior prior = PriorOf(incoming[target], this->Grid);
      for (int pass = 0; pass <= 2; ++pass)
      {
        fit.Noise = FitNoise(covariances, target, fit.Links, covariance.Samples);
        if (pass < 2)
        {
          StationaryRegression regression(covariances, this->Grid, fit.Candidates, fit.Noise.Taps,
            std::min(covariance.Samples, MostSamples));
          regression.AimAtSeries(target);
          SearchKernels(regression, this->Grid, prior, fit);
        }
      }
    });

  Network network;
  for (int target = 0; target < covariance.Components; ++target)
  {
    network.Nodes.push_back(NodeOf(fits[target].Noise));
    for (std::size_t c = 0; c < incoming[target].size(); ++c)
    {
      const Bridge& bridge = *incoming[target][c];
      Edge& edge = network.Edges.emplace_back();
      edge.Source = bridge.Source;
      edge.Target = target;
      // The site edges prove the bridge, even where the latent series show no gain on it.
      edge.Kernel = fits[target].MeanKernels.col(c).cast<double>() +
        1e-3 * bridge.Share *
          this->Grid.Kernel(this->Grid.Clamp({ bridge.Delay, 0.5 })).cast<double>();
      edge.Score = bridge.Score;
      SetReplicates(bridge.Ratios, edge);
    }
  }
  return network;
}

} // namespace multiscale
