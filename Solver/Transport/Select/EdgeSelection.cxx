// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/EdgeSelection.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace multiscale
{
namespace
{

/// Gains between series of unit variance: one that is always large enough to draw, the least that
/// ever is, and the least that is kept for responses.
constexpr double PlainGain = 0.25;
constexpr double LeastDrawnGain = 0.055;
constexpr double LeastKeptGain = 0.003;

/// Dispersion carries some tracer upstream. An edge needs this share of its reverse's gain.
constexpr double LeastShareOfReverse = 0.6;

/// Differencing hides how fast a disturbance fades. A stable model lets it keep this much per step.
constexpr float WanderingMemory = 0.98F;

/// The false discovery rate of the drawn links.
constexpr double FalseShare = 0.015;

using Ends = std::pair<int, int>;

/// Whether a detour over one other site takes about as long and has a larger gain on both legs.
bool IsShortcut(const std::map<Ends, KernelMoments>& sure, const Ends& ends)
{
  const KernelMoments& direct = sure.at(ends);
  for (auto first = sure.lower_bound({ ends.first, 0 });
       first != sure.end() && first->first.first == ends.first; ++first)
  {
    const auto second = sure.find({ first->first.second, ends.second });
    if (second != sure.end() &&
      0.9 * std::min(first->second.Gain, second->second.Gain) > direct.Gain &&
      first->second.Delay + second->second.Delay < 3 * direct.Delay)
    {
      return true;
    }
  }
  return false;
}

/// The links that are sure, sizeable and not outweighed by their reverse.
std::map<Ends, KernelMoments> SureLinks(const std::vector<TargetFit>& fits, double leastLogOdds)
{
  const auto momentsOf = [&](int source, int target)
  {
    const Index place = PlaceOf(source, fits[target].Candidates);
    return place < 0 ? KernelMoments()
                     : Moments(fits[target].MeanKernels.col(place).cast<double>());
  };
  std::map<Ends, KernelMoments> sure;
  for (int target = 0; target < static_cast<int>(fits.size()); ++target)
  {
    for (const Link& link : fits[target].Links)
    {
      const KernelMoments moments = momentsOf(link.Source, target);
      const double reverse = momentsOf(target, link.Source).Gain;
      // A site that holds its tracer long varies much, which flatters the gains of its own edges.
      const double perInnovation =
        std::sqrt(fits[link.Source].Noise.Variance / fits[target].Noise.Variance);
      const bool sizeable =
        moments.Gain > PlainGain || moments.Gain * std::min(perInnovation, 1.0) > LeastDrawnGain;
      if (link.LogOdds > leastLogOdds && sizeable && moments.Gain > LeastShareOfReverse * reverse)
      {
        sure[{ link.Source, target }] = moments;
      }
    }
  }
  return sure;
}

Node DrawNode(
  const Whitener& noise, const Eigen::MatrixXf& replicates, double scale, bool differenced)
{
  const Signal prefilter =
    differenced ? Signal(Signal::LinSpaced(2, 1, -WanderingMemory)) : Signal::Ones(1);
  Node node = NodeOf({ Convolve(noise.Taps, prefilter), noise.Variance * scale * scale });
  node.NoiseReplicates.resize(replicates.cols() > 0 ? node.NoiseLags.size() : 0, replicates.cols());
  for (Index r = 0; r < replicates.cols(); ++r)
  {
    node.NoiseReplicates.col(r) =
      -Convolve(replicates.col(r), prefilter).tail(node.NoiseLags.size());
  }
  return node;
}

/// Without the lags at its end that hold next to nothing.
Vector Trimmed(const SignalView& kernel)
{
  Index size = kernel.size();
  for (float cut = 0; size > 2 && (cut += kernel(size - 1)) < 1e-4F * kernel.sum(); --size)
  {
  }
  return kernel.head(size).cast<double>();
}

void Postpone(Edge& edge)
{
  edge.Kernel(1) += std::exchange(edge.Kernel(0), 0);
}

/// A model cannot be run with a cycle at lag 0. A depth-first search that starts from the strongest
/// edges postpones those that close one.
void BreakSameStepCycles(Network& network)
{
  std::vector<Edge*> instant;
  for (Edge& edge : network.Edges)
  {
    instant.insert(instant.end(), edge.Kernel(0) > 0, &edge);
  }
  std::stable_sort(instant.begin(), instant.end(),
    [](const Edge* a, const Edge* b) { return a->Score < b->Score; });
  std::vector<std::vector<Edge*>> unvisited(network.Nodes.size());
  for (Edge* edge : instant)
  {
    unvisited[edge->Source].push_back(edge);
  }
  std::vector<bool> onPath(network.Nodes.size());
  for (auto root = instant.rbegin(); root != instant.rend(); ++root)
  {
    for (std::vector<int> path{ (*root)->Source }; !path.empty();)
    {
      std::vector<Edge*>& edges = unvisited[path.back()];
      onPath[path.back()] = !edges.empty();
      if (edges.empty())
      {
        path.pop_back();
        continue;
      }
      Edge& edge = *edges.back();
      edges.pop_back();
      if (onPath[edge.Target])
      {
        Postpone(edge);
      }
      else
      {
        path.push_back(edge.Target);
      }
    }
  }
}

} // namespace

double LeastLogOdds(const std::vector<TargetFit>& fits)
{
  std::vector<double> odds;
  for (const TargetFit& fit : fits)
  {
    for (const Link& link : fit.Links)
    {
      odds.push_back(link.LogOdds);
    }
  }
  std::sort(odds.rbegin(), odds.rend());
  double expectedFalse = 0;
  for (std::size_t count = 1; count <= odds.size(); ++count)
  {
    const double logOdds = odds[count - 1];
    expectedFalse += 1 / (1 + std::exp(logOdds));
    if (logOdds <= 0 || expectedFalse > FalseShare * count)
    {
      return std::max(logOdds, 0.0);
    }
  }
  return 0;
}

Network EdgeSelection::Select(const std::vector<TargetFit>& fits,
  const std::vector<TargetReplicates>& replicates, const Knowledge& knowledge) const
{
  const std::map<Ends, KernelMoments> sure = SureLinks(fits, this->LeastLogOdds);
  Network network;
  for (int target = 0; target < static_cast<int>(fits.size()); ++target)
  {
    const TargetFit& fit = fits[target];
    network.Nodes.push_back(
      DrawNode(fit.Noise, replicates.empty() ? Eigen::MatrixXf() : replicates[target].Taps,
        this->Scale(target), this->Differenced));
    for (Index c = 0; c < fit.MeanKernels.cols(); ++c)
    {
      const int source = fit.Candidates[c];
      const Link* link = fit.LinkFrom(source);
      const bool required = knowledge.Requires(source, target);
      if (!required && !(fit.MeanKernels.col(c).sum() > LeastKeptGain))
      {
        continue;
      }
      Edge& edge = network.Edges.emplace_back();
      edge.Source = source;
      edge.Target = target;
      edge.Kernel = Trimmed(fit.MeanKernels.col(c)) * this->Scale(target) / this->Scale(source);
      if (!knowledge.InOrder(source, target))
      {
        Postpone(edge);
      }
      edge.Score = link ? link->Evidence : 0;
      edge.Drawn =
        required || (sure.count({ source, target }) > 0 && !IsShortcut(sure, { source, target }));
      if (link && !replicates.empty())
      {
        SetReplicates(replicates[target].Ratios[link - fit.Links.data()], edge);
      }
    }
  }
  BreakSameStepCycles(network);
  return network;
}

} // namespace multiscale
