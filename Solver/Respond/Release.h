// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Respond/Respond.h"

namespace multiscale
{

/// An input of one per step at one node of a network.
struct Release
{
  int Node = 0;
  FlowDirection Direction = FlowDirection::Downstream;

  /// How long it lasts. It may be infinite, and a fraction weakens the last step.
  double Steps = 1;

  /// False adds the input as an innovation, which lingers as the node's own noise does. True holds
  /// the node's value at it; a release of less than a step then has the area of a whole one.
  bool Held = false;

  /// The share of the tracer that decay leaves after one step.
  double KeptPerStep = 1;

  /// The curves of so many nodes are wanted, from the first on.
  Index Observed = 0;

  /// Zero chooses the horizon, up to LongestHorizon.
  Index Horizon = 0;
  Index LongestHorizon = MaximumHorizon;
};

/// The response of the standardised signal. Throws Error if it grows without bound.
Response Follow(const Network& network, const Release& release, Monitor& monitor);

/// Sets the bands of what Follow gave, from the network's replicates, of which there must be some.
void FollowReplicates(const Network& network, const Release& release, double level,
  Response& response, Monitor& monitor);

} // namespace multiscale
