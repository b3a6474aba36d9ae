// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Stability.h"

#include <gtest/gtest.h>

#include <cmath>

namespace multiscale
{

TEST(Stability, WeakensOnlyLoopsThatReturnTooMuch)
{
  Network network{ std::vector<Node>(5), {} };
  const auto join = [&](int source, int target, double gain) {
    network.Edges.push_back({ source, target, gain * Vector::Unit(2, 1), 1, true, Missing, {} });
  };
  join(0, 1, 8);
  join(1, 0, 0.5);
  join(1, 2, 30);
  join(3, 4, 50);
  join(4, 3, 0.01);
  EXPECT_EQ(Stabilise(network), 2);
  // A loop of two edges has the geometric mean of their gains as its spectral radius.
  const auto gain = [&](int edge) { return network.Edges[edge].Kernel.sum(); };
  EXPECT_NEAR(std::sqrt(gain(0) * gain(1)), 0.945, 0.006);
  EXPECT_EQ(gain(2), 30);
  EXPECT_EQ(gain(3), 50);
}

} // namespace multiscale
