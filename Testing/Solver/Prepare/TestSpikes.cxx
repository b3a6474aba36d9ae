// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Random.h"
#include "Solver/Prepare/Spikes.h"

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

using testing::ElementsAre;

Series Noise(int seed)
{
  RandomEngine random = RandomStream(seed);
  std::normal_distribution<float> normal;
  return Series::NullaryExpr(600, 3, [&] { return normal(random); });
}

std::vector<Index> Despike(Series& values)
{
  return RemoveSpikes(values, Points::Identity(3, 3));
}

TEST(Spikes, GlitchesGoAndNothingElse)
{
  for (int seed = 0; seed < 20; ++seed)
  {
    Series values = Noise(seed);
    values.col(2).segment(200, 50).setConstant(Missing);
    values(0, 0) = values(100, 0) = values(599, 0) = 1e6;
    values(104, 1) = -30;
    values(250, 2) = 30;
    values.row(400).setConstant(50); // A power cut.
    EXPECT_THAT(Despike(values), ElementsAre(4, 2, 2));
    EXPECT_LT(values.cwiseAbs().maxCoeff<Eigen::PropagateNumbers>(), 6);
  }
}

TEST(Spikes, ASlugThatLeavesATailStays)
{
  Series values = Noise(1);
  values.col(0).segment(100, 3) += Eigen::Vector3f(1000, 100, 10);
  EXPECT_THAT(Despike(values), ElementsAre(0, 0, 0));
}

TEST(Spikes, SlugsWithFaintTailsStayAndAGlitchAmongThemGoes)
{
  Series values = Noise(4);
  for (Index step = 10; step < 600; step += 25)
  {
    values.col(0).segment(step, 2) += Eigen::Vector2f(20, 2);
  }
  values(300, 0) = 1000;
  EXPECT_THAT(Despike(values), ElementsAre(1, 0, 0));
  EXPECT_LT(values(300, 0), 5);
}

TEST(Spikes, TheValueBetweenTwoSpikesStays)
{
  Series values = Noise(5);
  const float between = values(101, 0);
  values(100, 0) = values(102, 0) = 100;
  EXPECT_THAT(Despike(values), ElementsAre(2, 0, 0));
  EXPECT_EQ(values(101, 0), between);
}

TEST(Spikes, ASlugThatArrivesDownstreamStays)
{
  Series values = Noise(2);
  values(100, 0) += 1000;
  values.col(1).segment(110, 5) += Eigen::Vector<float, 5>(10, 40, 50, 30, 10);
  EXPECT_THAT(Despike(values), ElementsAre(0, 0, 0));
}

TEST(Spikes, PulsesThatPassUnchangedStay)
{
  Series values = Noise(3);
  for (const Index step : { 50, 190, 310, 500 })
  {
    values(step, 0) = values(step + 1, 1) = values(step + 3, 2) = 100;
  }
  EXPECT_THAT(Despike(values), ElementsAre(0, 0, 0));
}

TEST(Spikes, TheLastDigitOfACalmGaugeIsNoSpike)
{
  Series values = Series::Zero(600, 3);
  values(100, 0) = values(300, 0) = 0.01F;
  values(200, 0) = 5;
  EXPECT_THAT(Despike(values), ElementsAre(1, 0, 0));
}

} // namespace
} // namespace multiscale
