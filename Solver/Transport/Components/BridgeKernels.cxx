// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Components/BridgeKernels.h"

#include "Solver/Kernels/StationaryRegression.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Transport/Search/KernelSearch.h"

#include <algorithm>
#include <cmath>
#include <set>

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

Signal ExpectedKernel(const Bridge& bridge, const ShapeGrid& grid)
{
  return grid.Kernel(grid.Clamp({ bridge.Delay, 0.5 }));
}

/// The share of a fitted gain's mean square that is not its own error: from 0 without evidence
/// towards 1.
double Significance(const TargetFit& fit, int source)
{
  const auto link = std::find_if(
    fit.Links.begin(), fit.Links.end(), [&](const Link& one) { return one.Source == source; });
  return link == fit.Links.end() ? 0 : link->Evidence / (1 + link->Evidence);
}

LinkPrior PriorOf(const std::vector<const Bridge*>& bridges, const ShapeGrid& grid)
{
  const Index count = bridges.size();
  LinkPrior prior{ Eigen::ArrayXXf(grid.Size(), count), Eigen::ArrayXf(count) };
  for (Index c = 0; c < count; ++c)
  {
    const Signal expected = ExpectedKernel(*bridges[c], grid);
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

ComponentPairs BridgeKernels::Pairs(Index components) const
{
  std::vector<std::vector<Index>> regressions(components);
  for (const Bridge& bridge : this->Bridges)
  {
    regressions[bridge.Target].push_back(bridge.Source);
  }
  std::set<Index> pairs;
  for (Index target = 0; target < components; ++target)
  {
    regressions[target].push_back(target);
    for (const Index first : regressions[target])
    {
      for (const Index second : regressions[target])
      {
        pairs.insert(first * components + second);
      }
    }
  }
  return { pairs.begin(), pairs.end() };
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
      // Where the latent series show little of it, the site edges give the kernel.
      const double shown = Significance(fits[target], bridge.Source);
      edge.Kernel = shown * fits[target].MeanKernels.col(c).cast<double>() +
        (1 - shown) * bridge.Gain * ExpectedKernel(bridge, this->Grid).cast<double>();
      edge.Score = bridge.Score;
      SetReplicates(bridge.Ratios, edge);
    }
  }
  return network;
}

} // namespace multiscale
