// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/River.h"

#include <algorithm>

namespace multiscale
{

void DrawAsRiver(Network& network, const Points& positions)
{
  std::vector<std::pair<double, Edge*>> ranked;
  for (Edge& edge : network.Edges)
  {
    if (edge.Drawn)
    {
      const double length = (positions.col(edge.Source) - positions.col(edge.Target)).norm();
      ranked.emplace_back(edge.Score / (length + 1e-300), &edge);
    }
  }
  std::stable_sort(
    ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first > b.first; });

  std::vector<int> outlet(network.Nodes.size(), -1);
  for (const auto& [merit, edge] : ranked)
  {
    int mouth = edge->Target;
    while (outlet[mouth] >= 0)
    {
      mouth = outlet[mouth];
    }
    edge->Drawn = outlet[edge->Source] < 0 && mouth != edge->Source;
    if (edge->Drawn)
    {
      outlet[edge->Source] = edge->Target;
    }
  }
}

} // namespace multiscale
