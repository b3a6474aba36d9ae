// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/Circuit.h"

#include "Solver/Model/Validation.h"
#include "Solver/Respond/Replicate.h"

#include <algorithm>

namespace multiscale
{
namespace
{

Vector FromLagOne(const Vector& weights)
{
  Vector kernel = Vector::Zero(weights.size() + 1);
  kernel.tail(weights.size()) = weights;
  return kernel;
}

} // namespace

Circuit::Circuit(const Network& network, FlowDirection direction, bool held, double keptPerStep)
  : Dynamics(network)
  , Upstream(direction == FlowDirection::Upstream)
  , Held(held)
  , KeptPerStep(keptPerStep)
  , Wires(2 * network.Nodes.size())
{
  for (int node = 0; node < static_cast<int>(network.Nodes.size()); ++node)
  {
    this->Connect(node, node, Wire::Kind::OwnLags, node);
    if (!held)
    {
      this->Connect(this->Noise(node), this->Noise(node), Wire::Kind::NoiseLags, node);
    }
    this->Connect(this->Noise(node), node, Wire::Kind::Identity, node);
  }
  for (int edge = 0; edge < static_cast<int>(network.Edges.size()); ++edge)
  {
    this->Connect(network.Edges[edge].Source, network.Edges[edge].Target, Wire::Kind::Edge, edge);
  }
}

void Circuit::Connect(int from, int to, Wire::Kind kind, int item)
{
  if (this->Upstream)
  {
    std::swap(from, to);
  }
  this->Wires[from].push_back({ kind, to, item });
}

Vector Circuit::Kernel(const Wire& wire, Index replicate) const
{
  // The lags along any path add up to its travel time, so this decays every path by its own age.
  Vector kernel = this->WithoutDecay(wire, replicate);
  double kept = 1;
  for (Index lag = 1; this->KeptPerStep < 1 && lag < kernel.size(); ++lag)
  {
    kernel[lag] *= kept *= this->KeptPerStep;
  }
  return kernel;
}

Vector Circuit::WithoutDecay(const Wire& wire, Index replicate) const
{
  if (wire.Carries == Wire::Kind::Edge)
  {
    const Edge& edge = this->Dynamics.Edges[wire.Item];
    return replicate == NoReplicate ? edge.Kernel : ReplicateKernel(edge, replicate);
  }
  const Node& node = this->Dynamics.Nodes[wire.Item];
  if (wire.Carries == Wire::Kind::Identity)
  {
    // Taking away what the own lags will add leaves the value equal to the input.
    Vector kernel = this->Held ? Vector(-FromLagOne(node.OwnLags)) : Vector(1);
    kernel[0] = 1;
    return kernel;
  }
  if (wire.Carries == Wire::Kind::OwnLags)
  {
    return FromLagOne(node.OwnLags);
  }
  const bool varies = replicate != NoReplicate && replicate < node.NoiseReplicates.cols();
  return FromLagOne(
    varies ? Vector(node.NoiseReplicates.col(replicate).cast<double>()) : node.NoiseLags);
}

std::vector<int> Circuit::Reach(int start) const
{
  std::vector<bool> reached(this->Wires.size());
  reached[start] = true;
  for (std::vector<int> open{ start }; !open.empty();)
  {
    const int terminal = open.back();
    open.pop_back();
    for (const Wire& wire : this->Wires[terminal])
    {
      if (!reached[wire.To])
      {
        reached[wire.To] = true;
        open.push_back(wire.To);
      }
    }
  }
  std::vector<int> order;
  for (const int node : SameStepOrder(this->Dynamics))
  {
    for (const int terminal : { this->Noise(node), node })
    {
      if (reached[terminal])
      {
        order.push_back(terminal);
      }
    }
  }
  if (this->Upstream)
  {
    std::reverse(order.begin(), order.end());
  }
  return order;
}

} // namespace multiscale
