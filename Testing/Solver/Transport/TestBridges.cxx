// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Components/Bridges.h"

#include "Testing/Solver/Transport/Worlds.h"

#include <gtest/gtest.h>

namespace multiscale::worlds
{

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

TEST(Bridges, AMainOutletNeedsHalfTheShareOfAnyOther)
{
  // Site 0 brings 0.8 / 1.8 of the tracer of site 1, so 4.4% of that of its ten-site component.
  std::vector<int> component(12, 1);
  component.front() = 0;
  component.back() = 2;
  const std::vector<Bridge> only = FindBridges(Joining(12, { { 0, 1 } }), Line(12), component);
  ASSERT_EQ(only.size(), 1U);
  EXPECT_NEAR(only[0].Share, 0.08 / 1.8, 1e-6);

  const std::vector<Bridge> main =
    FindBridges(Joining(12, { { 0, 1 }, { 0, 11 } }), Line(12), component);
  ASSERT_EQ(main.size(), 1U);
  EXPECT_EQ(main[0].Target, 2);
}

} // namespace multiscale::worlds
