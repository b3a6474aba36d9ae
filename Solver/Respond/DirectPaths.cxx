// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/DirectPaths.h"

#include "Solver/Field/ConnectionEdge.h"
#include "Solver/Parallel/Parallel.h"

#include <algorithm>

namespace multiscale
{

std::optional<Network> DirectPaths(
  const Model& model, int site, FlowDirection direction, bool withReplicates)
{
  const SourceModel* sources = model.Sources.get();
  const bool downstream = direction == FlowDirection::Downstream;
  if (!sources || (sources->Field.IsEmpty() && !(downstream && sources->SourceAt(site) >= 0)))
  {
    return std::nullopt;
  }
  Network star{ model.Local.Nodes, std::vector<Edge>(model.Local.Nodes.size()) };
  ParallelFor(star.Edges.size(),
    [&](Index other)
    {
      const int from = downstream ? site : other, to = downstream ? other : site;
      const Connection connection =
        other == site ? Connection() : sources->Between(from, to, withReplicates);
      // Smaller gains are below what any laboratory can measure.
      constexpr double leastGain = 1e-6;
      if (connection.Way.Gain * std::max(1.0F, connection.Ratios.row(0).lpNorm<Eigen::Infinity>()) >
        leastGain)
      {
        star.Edges[other] = EdgeOf(connection, from, to, model.TimeStep / sources->Step,
          model.Scale(from) / model.Scale(to));
      }
    });
  const auto isEmpty = [](const Edge& edge) { return edge.Kernel.size() == 0; };
  star.Edges.erase(std::remove_if(star.Edges.begin(), star.Edges.end(), isEmpty), star.Edges.end());
  return star;
}

} // namespace multiscale
