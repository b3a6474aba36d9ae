// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Random.h"
#include "Solver/Model/Model.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{

/// Sites along x, one length apart, without dynamics and with a scale of 1.
inline Model BlankModel(int sites)
{
  Model model;
  for (int site = 0; site < sites; ++site)
  {
    model.Names.push_back("S" + std::to_string(site));
  }
  model.Positions = model.Velocity = Points::Zero(3, sites);
  model.Positions.row(0) = Vector::LinSpaced(sites, 0, sites - 1);
  model.Mean = Vector::Zero(sites);
  model.Scale = Vector::Ones(sites);
  model.Local.Nodes.resize(sites);
  model.Component.assign(sites, -1);
  return model;
}

inline Edge& AddEdge(Network& network, int source, int target, const std::vector<double>& kernel)
{
  Edge& edge = network.Edges.emplace_back();
  edge.Source = source;
  edge.Target = target;
  edge.Kernel = Vector::Map(kernel.data(), kernel.size());
  return edge;
}

/// Stable, with cycles, kernels of both signs and of up to 70 lags, and chains at lag 0.
inline Network RandomNetwork(int nodes, int replicates, RandomEngine& random)
{
  std::uniform_real_distribution<double> uniform(-0.3, 1);
  const auto weights = [&](Index count, double mass)
  {
    const Vector values = Vector::NullaryExpr(count, [&] { return uniform(random); });
    return Vector(values * mass / values.lpNorm<1>());
  };
  std::vector<int> rank(nodes);
  std::iota(rank.begin(), rank.end(), 0);
  std::shuffle(rank.begin(), rank.end(), random);

  Network network;
  for (int target = 0; target < nodes; ++target)
  {
    Node& node = network.Nodes.emplace_back();
    node.OwnLags = weights(1 + random() % 20, 0.2);
    node.NoiseLags = weights(1 + random() % 5, 0.6);
    node.InnovationVariance = 1 + uniform(random);
    node.NoiseReplicates = node.NoiseLags.cast<float>() *
      Eigen::RowVectorXf::NullaryExpr(replicates, [&] { return 0.9 + 0.2 * uniform(random); });
    for (int count = 0; count < 3; ++count)
    {
      Edge& edge = AddEdge(network, (target + 1 + random() % (nodes - 1)) % nodes, target, {});
      edge.Kernel = weights(2 + random() % 69, 0.22);
      edge.Kernel.head(random() % edge.Kernel.size() / 2).setZero();
      edge.Kernel[0] = rank[edge.Source] < rank[target] ? 0.03 : 0;
      edge.Score = 100 * uniform(random);
      edge.Drawn = count > 0;
      const KernelMoments moments = Moments(edge.Kernel);
      edge.Replicates = Eigen::Vector3f(moments.Gain, moments.Delay, moments.Spread).asDiagonal() *
        Eigen::Matrix3Xf::NullaryExpr(3, replicates, [&] { return 0.9 + 0.2 * uniform(random); });
    }
  }
  return network;
}

/// With three components, which do not drive the sites, and a different scale at each site.
inline Model RandomModel(int seed, int sites = 9, int replicates = 0)
{
  RandomEngine random = RandomStream(seed);
  Model model = BlankModel(sites);
  model.TimeStep = 0.25;
  model.TimeUnit = "hours";
  model.Scale = Vector::LinSpaced(sites, 0.5, 40);
  model.Local = RandomNetwork(sites, replicates, random);
  model.Global = RandomNetwork(3, replicates, random);
  model.Membership = Matrix::Zero(sites, 3);
  for (int site = 0; site < sites; ++site)
  {
    model.Component[site] = site % 3;
    model.Membership(site, site % 3) = 0.5 + 0.4 * site / sites;
  }
  return model;
}

} // namespace multiscale
