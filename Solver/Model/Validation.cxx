// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Validation.h"

#include "Solver/Core/Error.h"
#include "Solver/Field/SourceModel.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

void Require(bool holds, const char* fault)
{
  if (!holds)
  {
    throw Error("The model is damaged: ", fault, ". Fit it again.");
  }
}

void ValidateNetwork(const Network& network)
{
  Index replicates = 0;
  const auto requireOneCount = [&](Index count)
  {
    replicates = replicates > 0 ? replicates : count;
    Require(count == 0 || count == replicates, "its parts differ in their number of replicates");
  };
  for (const Node& node : network.Nodes)
  {
    Require(node.OwnLags.allFinite() && node.NoiseLags.allFinite() &&
        node.NoiseReplicates.allFinite() && std::isfinite(node.InnovationVariance),
      "a node's own dynamics are not finite");
    Require(node.InnovationVariance >= 0, "a variance is negative");
    requireOneCount(node.NoiseReplicates.cols());
  }
  const auto nodes = static_cast<int>(network.Nodes.size());
  for (const Edge& edge : network.Edges)
  {
    Require(std::min(edge.Source, edge.Target) >= 0 && std::max(edge.Source, edge.Target) < nodes,
      "an edge ends at a node that does not exist");
    Require(edge.Source != edge.Target, "an edge joins a node to itself");
    Require(
      edge.Kernel.allFinite() && edge.Replicates.row(0).allFinite(), "a kernel is not finite");
    requireOneCount(edge.Replicates.cols());
  }
  SameStepOrder(network);
}

} // namespace

std::vector<int> SameStepOrder(const Network& network)
{
  const std::size_t count = network.Nodes.size();
  std::vector<std::vector<int>> targets(count);
  std::vector<int> waitingFor(count);
  for (const Edge& edge : network.Edges)
  {
    if (edge.Kernel.size() > 0 && edge.Kernel[0] != 0)
    {
      targets[edge.Source].push_back(edge.Target);
      ++waitingFor[edge.Target];
    }
  }
  std::vector<int> order;
  for (std::size_t node = 0; node < count; ++node)
  {
    if (waitingFor[node] == 0)
    {
      order.push_back(static_cast<int>(node));
    }
  }
  for (std::size_t next = 0; next < order.size(); ++next)
  {
    for (const int target : targets[order[next]])
    {
      if (--waitingFor[target] == 0)
      {
        order.push_back(target);
      }
    }
  }
  Require(order.size() == count, "the edges that act within one step form a cycle");
  return order;
}

void Validate(const Model& model)
{
  const auto sites = static_cast<Index>(model.Names.size());
  const auto components = static_cast<Index>(model.Global.Nodes.size());
  Require(sites > 0, "it has no sites");
  Require(model.Positions.cols() == sites && model.Mean.size() == sites &&
      model.Scale.size() == sites && model.Local.Nodes.size() == model.Names.size() &&
      model.Component.size() == model.Names.size() && model.Velocity.cols() == sites,
    "its parts differ in their number of sites");
  Require(model.Membership.cols() == components &&
      (components == 0 || model.Membership.rows() == sites) && model.Membership.allFinite(),
    "its memberships do not match its sites and components");
  Require(std::all_of(model.Component.begin(), model.Component.end(),
            [&](int component) { return component >= -1 && component < components; }),
    "a site belongs to a component that does not exist");
  Require(std::isfinite(model.TimeStep) && model.TimeStep > 0, "its time step is not positive");
  ValidateNetwork(model.Local);
  ValidateNetwork(model.Global);
  if (model.Sources)
  {
    Validate(*model.Sources, sites);
  }
}

} // namespace multiscale
