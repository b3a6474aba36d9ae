// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Components/Bridges.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Parallel.h"

#include <Eigen/SparseCore>

#include <algorithm>
#include <cmath>
#include <map>

namespace multiscale
{
namespace
{

/// A bridge needs this share of its target's tracer, and this part of what the reverse one has.
constexpr double LeastShare = 0.06;
constexpr double LeastShareOfReverse = 0.7;

/// A component's main outlet needs less, or a channel would break off where it enters a large
/// region.
constexpr double LeastOutletShare = 0.03;

/// Feedback among sites is damped to 0.95 at most, so little is left after this many edges.
constexpr int MostHops = 200;

/// Entry (k, site): the share of the site's exposure that stems from releases in component k, if
/// every site releases in proportion to its own innovations.
Matrix OriginShares(const Network& sites, const std::vector<int>& component, int count)
{
  Matrix exposure = Matrix::Zero(count, sites.Nodes.size());
  for (Index site = 0; site < exposure.cols(); ++site)
  {
    const Node& node = sites.Nodes[site];
    exposure(component[site], site) =
      std::sqrt(node.InnovationVariance) / std::max(1 - node.NoiseLags.sum(), 1e-3) + 1e-12;
  }
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(sites.Edges.size());
  for (const Edge& edge : sites.Edges)
  {
    entries.emplace_back(edge.Target, edge.Source, edge.Kernel.sum());
  }
  Eigen::SparseMatrix<double, Eigen::RowMajor> gains(exposure.cols(), exposure.cols());
  gains.setFromTriplets(entries.begin(), entries.end());
  ParallelFor(count,
    [&](Index k)
    {
      Vector arriving = exposure.row(k), sum = arriving;
      const double negligible = 1e-3 * arriving.sum();
      for (int hop = 0; hop < MostHops && arriving.sum() > negligible; ++hop)
      {
        arriving = gains * arriving;
        sum += arriving;
      }
      exposure.row(k) = sum;
    });
  return exposure.array().rowwise() / exposure.colwise().sum().array();
}

/// Per site, how far the mean of its component rises in the end if its inflow rises by one.
Vector RiseOfComponent(const Network& sites, const std::vector<int>& component, int count)
{
  Vector sizes = Vector::Zero(count);
  for (const int k : component)
  {
    ++sizes(k);
  }
  Vector passed = sizes(component).cwiseInverse(), rise = passed;
  for (int hop = 0; hop < MostHops && passed.sum() > 1e-4 * count; ++hop)
  {
    Vector further = Vector::Zero(passed.size());
    for (const Edge& edge : sites.Edges)
    {
      if (component[edge.Source] == component[edge.Target])
      {
        further(edge.Source) += edge.Kernel.sum() * passed(edge.Target);
      }
    }
    passed = further;
    rise += passed;
  }
  return rise;
}

/// The gain, and the means of delay and spread by gain, from their sums by gain.
Eigen::Array3Xf Pooled(Eigen::Array3Xf sums)
{
  sums.bottomRows<2>().rowwise() /= (sums.row(0) + 1e-20F).eval();
  return sums;
}

Bridge Summarise(const std::vector<const Edge*>& edges, const Points& positions, double distance)
{
  Bridge bridge;
  double length = 0;
  Eigen::Array3Xf fitted = Eigen::Array3Xf::Zero(3, 1);
  Eigen::Array3Xf replicated = Eigen::Array3Xf::Zero(3, edges.front()->Replicates.cols());
  for (const Edge* edge : edges)
  {
    const auto [gain, delay, spread] = Moments(edge->Kernel);
    length += gain * (positions.col(edge->Target) - positions.col(edge->Source)).norm();
    bridge.Score += edge->Score;
    fitted.col(0) += Eigen::Array3f(gain, gain * delay, gain * spread);
    const auto each = edge->Replicates.array();
    replicated.row(0) += each.row(0);
    replicated.bottomRows<2>() += each.bottomRows<2>().rowwise() * each.row(0);
  }
  bridge.Delay = length > 0 ? distance * fitted(1) / length : 1;
  bridge.Ratios = Pooled(replicated).colwise() / (Pooled(fitted).col(0) + 1e-20F);
  return bridge;
}

} // namespace

std::vector<Bridge> FindBridges(
  const Network& sites, const Points& positions, const std::vector<int>& component)
{
  const Points centres =
    Centroids(positions, component, 1 + *std::max_element(component.begin(), component.end()));
  const Matrix origins = OriginShares(sites, component, centres.cols());
  Matrix shares = Matrix::Zero(centres.cols(), centres.cols());
  for (Index site = 0; site < positions.cols(); ++site)
  {
    shares.col(component[site]) += origins.col(site);
  }
  shares.array().rowwise() /= shares.colwise().sum().array().eval();

  std::map<std::pair<int, int>, std::vector<const Edge*>> crossings;
  const Vector rise = RiseOfComponent(sites, component, centres.cols());
  Matrix gains = Matrix::Zero(centres.cols(), centres.cols());
  for (const Edge& edge : sites.Edges)
  {
    gains(component[edge.Source], component[edge.Target]) += edge.Kernel.sum() * rise(edge.Target);
    if (edge.Drawn && component[edge.Source] != component[edge.Target])
    {
      crossings[{ component[edge.Source], component[edge.Target] }].push_back(&edge);
    }
  }
  Vector largest = Vector::Zero(centres.cols());
  for (const auto& crossing : crossings)
  {
    const auto [source, target] = crossing.first;
    largest(source) = std::max(largest(source), shares(source, target));
  }
  std::vector<Bridge> bridges;
  for (const auto& [ends, edges] : crossings)
  {
    const auto [source, target] = ends;
    const double share = shares(source, target), reverse = shares(target, source);
    const bool mainOutlet =
      share == largest(source) && share >= std::max(LeastOutletShare, 2 * reverse);
    if (mainOutlet || share >= std::max(LeastShare, LeastShareOfReverse * reverse))
    {
      Bridge bridge =
        Summarise(edges, positions, (centres.col(target) - centres.col(source)).norm());
      bridge.Source = source;
      bridge.Target = target;
      bridge.Share = share;
      bridge.Gain = gains(source, target);
      bridges.push_back(bridge);
    }
  }
  return bridges;
}

} // namespace multiscale
