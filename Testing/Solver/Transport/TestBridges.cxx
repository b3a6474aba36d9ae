// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Components/Bridges.h"

#include "Solver/Hierarchy/AlternatingFit.h"
#include "Solver/Transport/Components/BridgeKernels.h"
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
  EXPECT_NEAR(bridges[0].Gain, (0.8 + 0.64) / 2, 1e-6);
}

TEST(Bridges, GiveTheGainThatTheLatentSeriesDoNotShow)
{
  const BridgeKernels kernels(FindBridges(Joining(4, ChainEdges(4)), Line(4), { 0, 0, 1, 1 }), 12);
  const auto gain = [&](double transported)
  {
    Series latent = Noise(4000, 2, 1).cast<float>();
    latent.col(1) *= 0.1F;
    latent.col(1).tail(3996) += transported * latent.col(0).head(3996);
    const LatentCovariance covariance = CovarianceOf(latent, kernels.Reach(), 4000);
    return kernels.Estimate(covariance, {}).Edges.at(0).Kernel.sum();
  };
  EXPECT_NEAR(gain(0), 0.72, 0.1);
  EXPECT_NEAR(gain(0.3), 0.3, 0.05);
}

TEST(Bridges, AFitOfManyComponentsStopsWithinItsFirstStep)
{
  constexpr int count = 200;
  std::vector<int> component(count);
  std::iota(component.begin(), component.end(), 0);
  const BridgeKernels kernels(
    FindBridges(Joining(count, ChainEdges(count)), Line(count), component), 100);
  const Series values = Noise(400, count, 1).cast<float>();
  HierarchyOptions options;
  options.KeepPartition = true;
  Monitor late([](const Progress&) { return Verdict::Finish; });
  const Hierarchy fit = FitHierarchy(values, component, kernels, options, late);
  EXPECT_EQ(fit.Outcome, Termination::FinishedEarly);
  EXPECT_TRUE(std::isinf(fit.Objective.at(0)));
  EXPECT_EQ(fit.Global.Edges.size(), count - 1U);
  EXPECT_TRUE(fit.Latent.allFinite());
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
