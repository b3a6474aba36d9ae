// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Field/ConnectionEdge.h"

namespace multiscale
{

Edge EdgeOf(const Connection& connection, int source, int target, double step, double factor)
{
  // No response is followed further.
  constexpr Index lastLag = 100'000;
  Edge edge;
  edge.Source = source;
  edge.Target = target;
  edge.Kernel = factor * KernelOf(connection.Way.InStepsOf(step), lastLag);
  edge.Score = connection.Evidence;
  SetReplicates(connection.Ratios, edge);
  return edge;
}

} // namespace multiscale
