// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"
#include "Solver/Respond/Respond.h"

#include <vector>

namespace multiscale
{

/// Stands for the fitted model where a replicate is asked for.
constexpr Index NoReplicate = -1;

/// A network's dynamics as nothing but convolutions between terminals. Each node has two: its value
/// and its noise. A release enters as noise and is read as values. Upstream, every wire is reversed
/// and the two change roles, which gives the responses to all sources in one run.
class Circuit
{
public:
  struct Wire
  {
    enum class Kind
    {
      Edge,
      OwnLags,
      NoiseLags,
      Identity
    };
    Kind Carries;
    int To;

    /// The edge or the node of the network.
    int Item;
  };

  /// Keeps a reference to `network`. If `held`, what enters at a node is its value, and does not
  /// linger there. `keptPerStep` is the share of the tracer that decay leaves after one step.
  Circuit(const Network& network, FlowDirection direction, bool held, double keptPerStep);

  int Terminals() const { return static_cast<int>(this->Wires.size()); }
  int Inlet(int node) const { return this->Upstream ? node : this->Noise(node); }
  int Outlet(int node) const { return this->Upstream ? this->Noise(node) : node; }

  const std::vector<Wire>& WiresFrom(int terminal) const { return this->Wires[terminal]; }

  /// The wire's weights from lag 0.
  Vector Kernel(const Wire& wire, Index replicate) const;

  /// The terminals that `start` reaches, each after those that act on it at lag 0.
  std::vector<int> Reach(int start) const;

private:
  int Noise(int node) const { return node + static_cast<int>(this->Dynamics.Nodes.size()); }
  Vector WithoutDecay(const Wire& wire, Index replicate) const;
  void Connect(int from, int to, Wire::Kind kind, int item);

  const Network& Dynamics;
  bool Upstream;
  bool Held;
  double KeptPerStep;
  std::vector<std::vector<Wire>> Wires;
};

} // namespace multiscale
