// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Bridges.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace multiscale
{
namespace
{

/// A bridge needs this share of its target's tracer, and this part of what the reverse one has.
constexpr double LeastShare = 0.04;
constexpr double LeastShareOfReverse = 0.7;

/// Entry (k, site): the share of the site's exposure that stems from releases in component k, if
/// every site releases in proportion to its own innovations.
Matrix OriginShares(const Network& sites, const std::vector<int>& component, int count)
{
  Matrix released = Matrix::Zero(count, sites.Nodes.size());
  for (Index site = 0; site < released.cols(); ++site)
  {
    const Node& node = sites.Nodes[site];
    released(component[site], site) =
      std::sqrt(node.InnovationVariance) / std::max(1 - node.NoiseLags.sum(), 1e-3) + 1e-12;
  }
  Matrix exposure = released, arriving = released;
  for (int hop = 0; hop < 200 && arriving.sum() > 1e-3 * released.sum(); ++hop)
  {
    Matrix next = Matrix::Zero(count, released.cols());
    for (const Edge& edge : sites.Edges)
    {
      next.col(edge.Target) += edge.Kernel.sum() * arriving.col(edge.Source);
    }
    exposure += next;
    arriving.swap(next);
  }
  return exposure.array().rowwise() / exposure.colwise().sum().array();
}

Bridge Summarise(const std::vector<const Edge*>& edges, const Points& positions, double distance)
{
  Bridge bridge;
  double length = 0, delay = 0;
  Eigen::ArrayXf present = Eigen::ArrayXf::Zero(edges.front()->Replicates.cols());
  for (const Edge* edge : edges)
  {
    const KernelMoments moments = Moments(edge->Kernel);
    length += moments.Gain * (positions.col(edge->Target) - positions.col(edge->Source)).norm();
    delay += moments.Gain * moments.Delay;
    bridge.Score += edge->Score;
    present += edge->Replicates.row(0).transpose().array();
  }
  bridge.Delay = length > 0 ? distance * delay / length : 1;
  bridge.Confidence = present.size() > 0 ? (present > 0).cast<double>().mean() : Missing;
  return bridge;
}

} // namespace

Points Centroids(const Points& positions, const std::vector<int>& component)
{
  const int count = 1 + *std::max_element(component.begin(), component.end());
  Points sums = Points::Zero(3, count);
  Eigen::RowVectorXd sizes = Eigen::RowVectorXd::Zero(count);
  for (Index site = 0; site < positions.cols(); ++site)
  {
    sums.col(component[site]) += positions.col(site);
    ++sizes(component[site]);
  }
  return sums.array().rowwise() / sizes.array();
}

std::vector<Bridge> FindBridges(
  const Network& sites, const Points& positions, const std::vector<int>& component)
{
  const Points centres = Centroids(positions, component);
  const Matrix origins = OriginShares(sites, component, centres.cols());
  Matrix shares = Matrix::Zero(centres.cols(), centres.cols());
  for (Index site = 0; site < positions.cols(); ++site)
  {
    shares.col(component[site]) += origins.col(site);
  }
  shares.array().rowwise() /= shares.colwise().sum().array().eval();

  std::map<std::pair<int, int>, std::vector<const Edge*>> crossings;
  for (const Edge& edge : sites.Edges)
  {
    if (edge.Drawn && component[edge.Source] != component[edge.Target])
    {
      crossings[{ component[edge.Source], component[edge.Target] }].push_back(&edge);
    }
  }
  std::vector<Bridge> bridges;
  for (const auto& [ends, edges] : crossings)
  {
    const auto [source, target] = ends;
    if (shares(source, target) >=
      std::max(LeastShare, LeastShareOfReverse * shares(target, source)))
    {
      Bridge bridge =
        Summarise(edges, positions, (centres.col(target) - centres.col(source)).norm());
      bridge.Source = source;
      bridge.Target = target;
      bridge.Share = shares(source, target);
      bridges.push_back(bridge);
    }
  }
  return bridges;
}

} // namespace multiscale
