// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include "Solver/Transport/Components/Partition.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

using namespace worlds;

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

} // namespace multiscale
