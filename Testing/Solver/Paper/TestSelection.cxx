// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/KMeans.h"
#include "Solver/Paper/Ladder.h"
#include "Solver/Paper/NoiseRatio.h"
#include "Solver/Paper/Survey.h"
#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

#include <set>

namespace multiscale
{

TEST(Ladder, FindsTheBestRungFromEitherSideAndIgnoresEmptyFolds)
{
  for (const double start : { 0.25, 8.0, 64.0 })
  {
    Monitor monitor;
    Summary summary;
    const auto errors = [](double value) -> Vector
    { return Eigen::Vector3d(1, Missing, 3).array() + std::pow(std::log(value / 8), 2); };
    EXPECT_EQ(Climb(
                { "Setting", start, 2 }, errors, [] {}, monitor, summary),
      8);
    const auto least = std::min_element(summary.Validation.begin(), summary.Validation.end(),
      [](auto& a, auto& b) { return a.Error < b.Error; });
    EXPECT_DOUBLE_EQ(least->Error, 2);
    EXPECT_DOUBLE_EQ(least->StandardError, 1);
  }
}

TEST(Ladder, ItsValuesSurviveBeingPrinted)
{
  for (int power = -60; power < 60; ++power)
  {
    const double value = RoundForSummary(std::pow(1.37, power));
    ASSERT_EQ(std::stod(Text(value)), value);
  }
}

TEST(Survey, CutsARampAndNothingElse)
{
  Series values = Draw(ComponentChain(3, 3), 2000, 1);
  EXPECT_EQ(EndOfStartUp(values), 0);
  values.topRows(200).colwise() -= Eigen::VectorXf::LinSpaced(200, 20, 0);
  EXPECT_NEAR(EndOfStartUp(values), 200, 40);
}

TEST(Survey, MeasuresTheSpeedBetweenNeighbours)
{
  RandomEngine engine = RandomStream(2);
  const Model chain = ComponentChain(6, 1);
  const Travel travel =
    SurveyTravel(Drive(chain.Global, Noise(4000, 6, engine)).cast<float>(), 3 * chain.Positions);
  EXPECT_NEAR(travel.Speed, 3, 0.3);
  EXPECT_GE(travel.Lags, 8);
}

TEST(Survey, LinksDelayedCopiesButNotSitesThatShareADrift)
{
  RandomEngine engine = RandomStream(5);
  Model model = ComponentChain(4, 1);
  model.Global.Edges.resize(1);
  Network slow;
  slow.Nodes.resize(1, { Vector::Constant(1, 0.95), {}, 1, {} });
  const Vector drift = 0.3 * Drive(slow, Noise(4000, 1, engine));
  const Matrix values = Drive(model.Global, Noise(4000, 4, engine)).colwise() + drift;
  const Network links = TravelLinks(values.cast<float>(), model.Positions);
  ASSERT_EQ(links.Edges.size(), 1);
  EXPECT_EQ(links.Edges[0].Source, 0);
  EXPECT_EQ(links.Edges[0].Target, 1);
}

TEST(KMeans, LeavesNoClusterEmptyEvenAmongEqualSeries)
{
  RandomEngine engine = RandomStream(3);
  const std::vector<int> labels = KMeans(Series::Ones(20, 6), 4, engine);
  EXPECT_EQ(std::set<int>(labels.begin(), labels.end()).size(), 4);
}

TEST(NoiseRatio, RecoversTheRatioOfTheVariances)
{
  Model model = ComponentChain(3, 6, 0);
  for (Node& node : model.Local.Nodes)
  {
    node.InnovationVariance = 4;
  }
  model.Global.Nodes[0].InnovationVariance = 0.5;
  const Series values = Draw(model, 10000, 4);
  const Vector ratios = NoiseRatios(AlternatingFit(values, 1), model.Component, 10);
  EXPECT_NEAR(ratios(0), 8, 1);
  EXPECT_NEAR(ratios(2), 4, 1);
}

} // namespace multiscale
