// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

/// The sum of a kernel, and its mean and standard deviation in steps.
struct KernelMoments
{
  double Gain = 0;
  double Delay = 0;
  double Spread = 0;
};

/// Delay and spread weigh lags by the kernel's magnitude, so they exist for kernels of any sign.
KernelMoments Moments(const Vector& kernel);

struct Edge
{
  int Source = 0;
  int Target = 0;

  /// The weight of the source at lags 0, 1, 2 and so on.
  Vector Kernel;

  /// Strength of evidence. Higher is surer.
  double Score = 0;

  /// Edges too weak or too unsure to draw still carry their share of a response.
  bool Drawn = true;

  /// The share of bootstrap replicates that have this edge.
  double Confidence = Missing;

  /// Gain, delay and spread (the rows) in each bootstrap replicate. Empty if there is none.
  Eigen::Matrix3Xf Replicates;
};

/// Sets Replicates and Confidence from each replicate's gain, delay and spread over the kernel's
/// own. A gain of zero means that the replicate lacks the edge.
void SetReplicates(const Eigen::Matrix3Xf& ratios, Edge& edge);

/// With lags counted from 1, a node follows
///   value = OwnLags * value + the sum of Kernel * source over its edges + noise,
///   noise = NoiseLags * noise + innovation.
struct Node
{
  Vector OwnLags;
  Vector NoiseLags;
  double InnovationVariance = 1;

  /// NoiseLags in each bootstrap replicate (the columns). Empty if there is none.
  Eigen::MatrixXf NoiseReplicates;
};

/// Linear dynamics among sites or among components. The edges with weight at lag 0 form no cycle.
struct Network
{
  std::vector<Node> Nodes;
  std::vector<Edge> Edges;
};

// The order of these fields is part of the format of saved models.
template <typename Archive>
void Fields(Archive& archive, Edge& edge)
{
  archive(edge.Source, edge.Target, edge.Kernel, edge.Score, edge.Drawn, edge.Confidence,
    edge.Replicates);
}

template <typename Archive>
void Fields(Archive& archive, Node& node)
{
  archive(node.OwnLags, node.NoiseLags, node.InnovationVariance, node.NoiseReplicates);
}

template <typename Archive>
void Fields(Archive& archive, Network& network)
{
  archive(network.Nodes, network.Edges);
}

} // namespace multiscale
