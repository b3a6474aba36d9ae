// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/CoarserStep.h"
#include "Solver/Prepare/SensorFaults.h"
#include "Testing/Solver/Transport/Worlds.h"

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

using testing::ElementsAre;
using testing::IsEmpty;
using Kind = Fault::Kind;
using Found = std::tuple<int, Kind, int, int>;

Series Sound(Index steps, double memory, int seed)
{
  Matrix values = worlds::Noise(steps, 4, seed);
  for (auto column : values.colwise())
  {
    column = worlds::Drain(column, memory);
  }
  return values.cast<float>();
}

/// The site, the kind and the steps of each.
std::vector<Found> Mend(Series& values)
{
  std::vector<Found> found;
  int site = 0;
  for (const Faults& faults : RemoveSensorFaults(values, worlds::Line(values.cols())))
  {
    for (const Fault& fault : faults)
    {
      found.emplace_back(site, fault.What, fault.Steps.Begin, fault.Steps.End);
    }
    ++site;
  }
  return found;
}

TEST(SensorFaults, SoundSensorsHaveNoneEvenIfTheyRound)
{
  for (int seed = 0; seed < 20; ++seed)
  {
    for (const double memory : { 0.0, 0.6, 0.95, 1.0 })
    {
      Series values = Sound(seed % 2 == 0 ? 500 : 3000, memory, seed);
      values.col(3) = (values.col(3) / 2).array().round();
      const Series before = values;
      EXPECT_THAT(Mend(values), IsEmpty()) << seed << ' ' << memory;
      EXPECT_TRUE(values == before);
    }
  }
}

TEST(SensorFaults, JumpsAndResetsGoWithTheirDrift)
{
  for (int seed = 0; seed < 10; ++seed)
  {
    const Series truth = Sound(2000, 0.6, seed);
    Series values = truth;
    values.col(0).tail(700).array() -= 15;
    values.col(1).head(900) += Signal::LinSpaced(900, 0, 12);
    values.col(2).head(901) += Signal::LinSpaced(901, 0, 12); // Serviced a step later.
    EXPECT_THAT(Mend(values),
      ElementsAre(Found{ 0, Kind::Jump, 1300, 1301 }, Found{ 1, Kind::Jump, 900, 901 },
        Found{ 2, Kind::Jump, 901, 902 }));
    EXPECT_LT((values - truth).norm(), 0.15 * truth.norm());
  }
}

TEST(SensorFaults, AWanderingSeriesKeepsAllChangesButItsJump)
{
  const Series truth = Sound(2000, 1, 1);
  Series values = truth;
  values.col(2).tail(800).array() += 100;
  EXPECT_THAT(Mend(values), ElementsAre(Found{ 2, Kind::Jump, 1200, 1201 }));
  const Signal error = values.col(2) - truth.col(2);
  EXPECT_LT((error.tail(1999) - error.head(1999)).cwiseAbs().maxCoeff(), 3);
}

TEST(SensorFaults, OutagesAndFaultsOfSeveralStepsLeaveGaps)
{
  Series values = Sound(2000, 0.6, 2).array() + 100;
  values.block(300, 0, 3, 2).setZero();
  values.col(2).segment(700, 4).array() += 1000;
  values.col(3).segment(1000, 200).setConstant(values(1000, 3));
  EXPECT_THAT(Mend(values),
    ElementsAre(Found{ 0, Kind::Flat, 300, 303 }, Found{ 1, Kind::Flat, 300, 303 },
      Found{ 2, Kind::Excursion, 700, 704 }, Found{ 3, Kind::Flat, 1000, 1200 }));
  EXPECT_EQ(values.array().isNaN().count(), 210);
}

TEST(SensorFaults, AStepThatArrivesDownstreamAndASlugStay)
{
  Series values = Sound(2000, 0.6, 3);
  Vector step = Vector::Zero(2000), slug = step;
  step.tail(900).setConstant(30);
  slug(400) = 40;
  values.col(0) += step.cast<float>();
  values.col(1) += worlds::Through(worlds::InverseGaussian(0.8, 12, 5), step).cast<float>();
  values.col(3) += worlds::Drain(slug, 0.9).cast<float>();
  EXPECT_THAT(Mend(values), IsEmpty());
}

TEST(SensorFaults, FrequentSlugsThatLingerAreNoJumps)
{
  Matrix values = 0.3 * worlds::Noise(8000, 12, 5) +
    Matrix((worlds::Noise(8000, 12, 6).array() > 2.05)
             .select(100 * worlds::Noise(8000, 12, 7).array().tanh().abs(), 0));
  for (auto column : values.colwise())
  {
    column = worlds::Drain(column, 0.97);
  }
  Series series = values.cast<float>();
  EXPECT_THAT(Mend(series), IsEmpty());
}

TEST(SensorFaults, OnlyTheSamplesOfACoarserGaugeCount)
{
  const Series truth = Sound(2001, 0.9, 4);
  Series values = truth;
  for (Index t = 0; t < values.rows(); ++t)
  {
    values(t, 0) = t % 4 == 0 ? truth(t, 0) : Missing;
    values(t, 1) = truth(t - t % 5, 1);
  }
  InterpolateCoarserStep(values.col(0));
  EXPECT_FLOAT_EQ(values(6, 0), (truth(4, 0) + truth(8, 0)) / 2);
  EXPECT_THAT(Mend(values),
    ElementsAre(Found{ 0, Kind::CoarserStep, 0, 2001 }, Found{ 1, Kind::CoarserStep, 0, 2001 }));
  EXPECT_LT(ZeroFilled((values - truth).reshaped()).cwiseAbs().maxCoeff(), 1e-5);
  EXPECT_NEAR(Presence(values.col(0)).sum(), 500, 25);
  EXPECT_NEAR(Presence(values.col(1)).sum(), 400, 25);
}

} // namespace
} // namespace multiscale
