// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Simulate/Aquifer.h"
#include "Solver/Simulate/Tracer.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(Darcy, LayersInSeriesActAsTheirHarmonicMean)
{
  Field permeability(10, 4);
  permeability.topRows(6) = 2;
  permeability.bottomRows(4) = 0.5;
  const Vector pressure = Vector::Constant(4, 100);
  const Flow flow = SolveDarcy(permeability, { { pressure, -pressure } }).front();
  EXPECT_LT((flow.AlongX - 200 / (6 / 2.0F + 4 / 0.5F)).abs().maxCoeff(), 1e-5);
  EXPECT_LT(flow.AlongY.abs().maxCoeff(), 1e-9);
}

TEST(Darcy, NoCellGainsOrLosesWater)
{
  const Flow flow = Aquifer({}).MeanFlow();
  const Field gain = flow.AlongX.topRows(80) - flow.AlongX.bottomRows(80) +
    flow.AlongY.leftCols(50) - flow.AlongY.rightCols(50);
  EXPECT_LT(gain.abs().maxCoeff(), 1e-6);
  EXPECT_GT(flow.AlongY.abs().maxCoeff(), 0.2);
}

TEST(Tracer, FollowsTheClosedFormInOneDimension)
{
  constexpr double speed = 0.7, diffusivity = 0.05, time = 200;
  for (const double dispersivity : { 0.5, 2.0 })
  {
    Tracer tracer(
      { Field::Constant(401, 1, speed), Field::Zero(400, 2) }, diffusivity, dispersivity);
    tracer.At({ 60, 0 }) = 1;
    for (int step = 0; step < time; ++step)
    {
      tracer.Step();
    }
    const double variance = 2 * (diffusivity + dispersivity * speed) * time;
    const double peak = 1 / std::sqrt(2 * Pi * variance);
    for (Index x = 0; x < 400; ++x)
    {
      const double exact = peak * std::exp(-std::pow(x - 60 - speed * time, 2) / (2 * variance));
      EXPECT_NEAR(tracer.At({ x, 0 }), exact, 0.02 * peak) << x;
    }
  }
}

TEST(Tracer, ConservesMassAndStaysPositiveWhileTheFlowChanges)
{
  SimulationOptions options;
  options.Sites = 60;
  const Aquifer aquifer(options);
  const Flow& mean = aquifer.MeanFlow();
  Tracer tracer(mean, 0.05, 0.5);
  double injected = 0;
  for (int step = 0; step < 300; ++step)
  {
    float& concentration = tracer.At(aquifer.Sites()[step % 60]);
    ASSERT_GE(concentration, 0);
    concentration += 2;
    injected += 2;
    // The flow even turns round.
    const float factor = 0.5F + std::cos(0.05F * step);
    tracer.SetFlow({ factor * mean.AlongX, factor * mean.AlongY });
    tracer.Step();
  }
  EXPECT_GT(tracer.Outflow(), 0.1 * injected);
  EXPECT_NEAR(tracer.Mass() + tracer.Outflow(), injected, 1e-4 * injected);
}

} // namespace multiscale
