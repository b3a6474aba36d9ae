// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Stability.h"

#include "Solver/Core/Random.h"

#include <Eigen/Eigenvalues>
#include <gtest/gtest.h>

#include <cmath>

namespace multiscale
{
namespace
{

Network NetworkOf(const Matrix& gains)
{
  Network network{ std::vector<Node>(gains.rows()), {} };
  for (int entry = 0; entry < gains.size(); ++entry)
  {
    if (const int count = gains.rows(); gains(entry) > 0)
    {
      network.Edges.push_back(
        { entry / count, entry % count, gains(entry) * Vector::Unit(2, 1), 1, true, Missing, {} });
    }
  }
  return network;
}

Matrix GainsOf(const Network& network)
{
  Matrix gains = Matrix::Zero(network.Nodes.size(), network.Nodes.size());
  for (const Edge& edge : network.Edges)
  {
    gains(edge.Target, edge.Source) = edge.Kernel.sum();
  }
  return gains;
}

} // namespace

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

TEST(Stability, StagnantPocketsLeaveTheRestOfAnAquiferAsItIs)
{
  constexpr int Pockets = 60, Spacing = 25;
  Matrix gains = Matrix::Zero(Pockets * Spacing, Pockets * Spacing);
  gains.diagonal(-1).setConstant(0.9);
  gains.diagonal(1).setConstant(0.02);
  for (int pocket = 0; pocket < Pockets; ++pocket)
  {
    gains.diagonal(1)(pocket * Spacing + 11) = 1.5 + 0.1 * pocket;
  }
  Network network = NetworkOf(gains);
  EXPECT_LE(Stabilise(network), 6 * Pockets);
  const Matrix stable = GainsOf(network);
  for (int first = 0; first < Pockets * Spacing; first += Spacing)
  {
    EXPECT_EQ(stable.middleRows(first, 8), gains.middleRows(first, 8));
    const Matrix around = stable.block(first + 8, first + 8, 8, 8);
    EXPECT_NEAR(around.eigenvalues().cwiseAbs().maxCoeff(), 0.935, 0.015);
  }
}

TEST(Stability, AnyNetworkEndsStable)
{
  for (int seed = 0; seed < 30; ++seed)
  {
    RandomEngine engine = RandomStream(seed);
    std::lognormal_distribution<double> gain(-1, 0.1 * seed);
    std::bernoulli_distribution linked(0.08);
    Network network =
      NetworkOf(Matrix::NullaryExpr(40, 40, [&] { return linked(engine) ? gain(engine) : 0; }));
    Stabilise(network);
    EXPECT_LE(GainsOf(network).eigenvalues().cwiseAbs().maxCoeff(), 0.9501) << "seed " << seed;
  }
}

} // namespace multiscale
