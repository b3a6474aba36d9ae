// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Growth.h"

#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(Growth, OfALoopIsTheRootOfItsGainAndDampingMakesItStable)
{
  for (const double gain : { -3.0, -1.02, 0.3, 0.95, 1.0, 1.02 })
  {
    Network loop;
    loop.Nodes.resize(2);
    AddEdge(loop, 0, 1, Vector::Unit(4, 3));
    AddEdge(loop, 1, 0, gain * Vector::Unit(5, 4));
    EXPECT_NEAR(GrowthRate(loop), std::pow(std::abs(gain), 1.0 / 7), 0.01);
    EXPECT_EQ(DampIfUnstable(loop), std::abs(gain) >= 1) << gain;
    const double left = std::abs(loop.Edges[0].Kernel.sum() * loop.Edges[1].Kernel.sum());
    EXPECT_LT(left, 1);
    EXPECT_GT(left, 0.9 * std::min(std::abs(gain), 1.0));
  }
}

} // namespace multiscale
