// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Sources/Flow/Histories.h"
#include "Testing/Solver/Transport/Worlds.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

using namespace worlds;

constexpr Index Steps = 400;

Vector Bursts(int seed)
{
  Vector values = Drain(Noise(Steps, 1, seed).array().square(), 0.7) / 10;
  values.head(5).setZero();
  return values;
}

/// With two of three samples, and 3% noise.
Curve Sampled(const Vector& values, int seed)
{
  const Matrix noise = Noise(Steps, 2, 1000 + seed);
  Samples samples;
  for (Index step = 0; step < Steps; ++step)
  {
    if (noise(step, 0) < 0.43)
    {
      samples.Times.push_back(step);
      samples.Values.push_back(values(step) + 0.03 * values.mean() * noise(step, 1));
    }
  }
  return { samples, { 0, 1, Steps }, 0, 1, 1 };
}

CurveFit FitTo(const Curve& curve, const std::vector<Input>& inputs)
{
  std::vector<Expectation> candidates(inputs.size(), { 0, { 0, 20 } });
  for (std::size_t item = 0; item < inputs.size(); ++item)
  {
    candidates[item].Source = item;
  }
  CurveFit fit(curve, false);
  // The noise is all that the true kernels leave, so the whole curve may count.
  fit.LeastEvidence = 3000;
  fit.Forget();
  for (int round = 0; round < 2; ++round)
  {
    fit.Extend(inputs, candidates);
    fit.Revise(inputs, candidates);
    fit.Reweigh();
    fit.Refine(inputs, 10);
  }
  return fit;
}

} // namespace

TEST(CurveFit, FindsItsFeedsWithIntervalsThatCover)
{
  int covered = 0, strangers = 0;
  constexpr int seeds = 30;
  for (int seed = 0; seed < seeds; ++seed)
  {
    std::vector<Input> inputs;
    inputs.reserve(3);
    for (int source = 0; source < 3; ++source)
    {
      inputs.emplace_back(Bursts(3 * seed + source), 0, Steps - 1, false);
    }
    const Curve curve = Sampled(0.2 +
        (Through(InverseGaussian(0.5, 12, 4), Bursts(3 * seed)) +
          Through(InverseGaussian(0.3, 45, 9), Bursts(3 * seed + 2)))
          .array(),
      seed);
    const CurveFit fit = FitTo(curve, inputs);
    ASSERT_TRUE(fit.Find(0) && fit.Find(2)) << seed;
    strangers += fit.Find(1) != nullptr;
    EXPECT_NEAR(fit.Find(0)->Way.Gain, 0.5, 0.05);
    EXPECT_NEAR(fit.Find(2)->Way.Delay, 45, 2);
    const auto draws = fit.Draw(200, seed, 0);
    std::vector<double> gains;
    for (const Passage& draw : draws[fit.Find(0) - fit.Feeds.data()])
    {
      gains.push_back(draw.Gain);
    }
    covered += Quantile(gains, 0.05) < 0.5 && 0.5 < Quantile(gains, 0.95);
  }
  EXPECT_LE(strangers, 2);
  EXPECT_GE(covered, 0.75 * seeds);
}

TEST(CurveFit, TakesATailOnlyWhereThereIsOne)
{
  const std::vector<Input> inputs{ { Bursts(1), 0, Steps - 1, false } };
  const Vector core = Through(InverseGaussian(1, 15, 3), Bursts(1));
  for (const double share : { 0.0, 0.3 })
  {
    constexpr double time = 12;
    const Curve curve =
      Sampled((1 - share) * core + share / (1 + time) * Drain(core, time / (1 + time)), 1);
    CurveFit fit = FitTo(curve, inputs);
    fit.OfferTails(inputs);
    EXPECT_NEAR(fit.Feeds.at(0).Way.TailShare, share, share > 0 ? 0.08 : 0);
    EXPECT_NEAR(fit.Feeds.at(0).Way.Mean(), 15 + share * time, 0.7);
  }
}

TEST(Histories, RecoverALeakThatBeganBeforeTheRecord)
{
  constexpr Index lead = 40;
  Vector leak = Vector::Zero(lead + Steps);
  leak.segment(20, 180).setOnes();
  std::vector<Curve> curves;
  for (const double delay : { 8, 25, 50 })
  {
    curves.push_back(
      Sampled(Through(InverseGaussian(0.5, delay, delay / 4), leak).tail(Steps), delay));
  }
  std::vector<CurveFit> fits;
  for (const double delay : { 8, 25, 50 })
  {
    CurveFit& fit = fits.emplace_back(curves[fits.size()], false);
    fit.Feeds.push_back({ {}, { 0.5, delay, 0.25 } });
    fit.Background = 0;
    fit.Weights.setConstant(1e4);
  }
  std::vector<Source> sources(1);
  sources[0].Known = Source::Kind::Inferred;
  sources[0].Values = Vector::Constant(Steps, 0.5);
  FitHistories(sources, fits, {}, Steps - 1);
  const auto at = [&](Index step) { return sources[0].Values(step - sources[0].First); };
  EXPECT_GE(sources[0].Values.minCoeff(), 0);
  for (const Index step : { -35, -8, 50, 145, 175, 300 })
  {
    EXPECT_NEAR(at(step), leak(lead + step), 0.15) << step;
  }
}

} // namespace multiscale
