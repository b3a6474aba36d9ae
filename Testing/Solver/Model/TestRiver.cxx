// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/River.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(River, DropsSecondOutletsAndTheWeakestEdgeOfACycle)
{
  Network network{ std::vector<Node>(3), {} };
  for (const auto& [source, target, score] :
    { std::tuple(0, 1, 9.0), { 1, 2, 8.0 }, { 2, 0, 3.0 }, { 0, 2, 7.0 } })
  {
    network.Edges.push_back({ source, target, Vector::Unit(2, 1), score, true, Missing, {} });
  }
  DrawAsRiver(network, Points::Identity(3, 3));
  for (std::size_t edge = 0; edge < 4; ++edge)
  {
    EXPECT_EQ(network.Edges[edge].Drawn, edge < 2);
  }
}

} // namespace multiscale
