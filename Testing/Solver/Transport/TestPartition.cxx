// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include "Solver/Transport/Bridges.h"
#include "Solver/Transport/Partition.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

using namespace worlds;

Network Joining(Index sites, const EdgeSet& ends)
{
  Network network{ std::vector<Node>(sites), {} };
  for (const auto& [source, target] : ends)
  {
    network.Edges.push_back({ source, target, PureDelay(0.8, 2), 1, true, Missing, {} });
  }
  return network;
}

} // namespace

TEST(Partition, FollowsTheFlowWhereDistanceAloneWouldCutAcrossIt)
{
  Points positions(3, 4);
  positions << Line(2), Line(2).colwise() + Eigen::Vector3d(0, 8, 0);
  EXPECT_EQ(PartitionSites(Joining(4, {}), positions, 2), (std::vector{ 0, 1, 0, 1 }));
  EXPECT_EQ(
    PartitionSites(Joining(4, { { 0, 1 }, { 2, 3 } }), positions, 2), (std::vector{ 0, 0, 1, 1 }));
}

TEST(Partition, GivesAnyCountEvenAmongIslands)
{
  Points positions = Scatter(40, 1);
  positions.rightCols(20).array() += 1e5;
  for (int count = 1; count <= 40; ++count)
  {
    const std::vector<int> component = PartitionSites(Joining(40, {}), positions, count);
    EXPECT_EQ(
      std::set<int>(component.begin(), component.end()).size(), static_cast<std::size_t>(count));
  }
}

TEST(Bridges, CarryTheShareOfTracerAndTheDelayBetweenCentres)
{
  const std::vector<Bridge> bridges =
    FindBridges(Joining(4, ChainEdges(4)), Line(4), { 0, 0, 1, 1 });
  ASSERT_EQ(bridges.size(), 1U);
  EXPECT_EQ(bridges[0].Source, 0);
  EXPECT_NEAR(bridges[0].Delay, 4, 1e-5);
  // Site 1 holds 1 + 0.8 from its component. Sites 2 and 3 get 0.8 and 0.64 of that.
  EXPECT_NEAR(bridges[0].Share, (1.44 / 2.44 + 1.152 / 2.952) / 2, 1e-6);
}

} // namespace multiscale
