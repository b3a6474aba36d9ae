// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Report/Report.h"
#include "Testing/Solver/RandomModel.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(Report, RecoversTheSpeedAndDispersivityBehindAKernel)
{
  // The travel times over 60 m at 3 m a day with a dispersivity of 2 m, sampled twice a day.
  constexpr double length = 60, speed = 3, dispersivity = 2;
  std::vector<double> kernel(200);
  for (std::size_t lag = 1; lag < kernel.size(); ++lag)
  {
    const double time = 0.5 * lag;
    const double mixing = 4 * dispersivity * speed * time;
    kernel[lag] = 0.5 * length / time * std::exp(-std::pow(length - speed * time, 2) / mixing) /
      std::sqrt(Pi * mixing);
  }
  Model model = BlankModel(2);
  model.TimeStep = 0.5;
  model.Positions.col(1) << 36, 48, 0;
  model.Scale << 4, 1;
  model.Velocity(0, 1) = 1.5;
  AddEdge(model.Local, 0, 1, kernel);
  AddEdge(model.Local, 1, 0, { 0, 0.01 }).Drawn = false;

  const Report report = Describe(model);
  ASSERT_EQ(report.LocalEdges.size(), 1);
  const EdgeReport& edge = report.LocalEdges[0];
  EXPECT_NEAR(edge.Gain, 0.25, 1e-6);
  EXPECT_NEAR(edge.Delay, 20, 1e-4);
  EXPECT_NEAR(edge.Length, length, 1e-9);
  EXPECT_NEAR(edge.Speed, speed, 1e-4);
  EXPECT_NEAR(edge.Dispersivity, dispersivity, 1e-4);
  EXPECT_NEAR(edge.Peclet, length / dispersivity, 1e-3);
  EXPECT_TRUE(std::isnan(edge.GainInterval.Lower));
  EXPECT_EQ(report.Sites[1].Velocity.x(), 3);
}

TEST(Report, MeasuresOnTheSphereAndAcrossTheDateLine)
{
  Model model = BlankModel(3);
  model.Geographic = true;
  model.Positions << 179, -179, 179, 0, 0, 90, 0, 0, 0;
  model.Global.Nodes.resize(2);
  model.Membership = Matrix::Constant(3, 2, 0.5);
  model.Component = { 0, 0, 1 };
  AddEdge(model.Local, 0, 1, { 1 });
  AddEdge(model.Local, 0, 2, { 0, 1 });

  const Report report = Describe(model);
  EXPECT_NEAR(report.LocalEdges[0].Length, 222'390, 1);
  EXPECT_NEAR(report.LocalEdges[1].Length, 10'007'557, 1);
  EXPECT_EQ(report.LocalEdges[0].Speed, 0);
  EXPECT_FALSE(report.LocalEdges[0].Bridge);
  EXPECT_TRUE(report.LocalEdges[1].Bridge);
  EXPECT_NEAR(std::abs(report.Components[0].Centroid.x()), 180, 1e-9);
  EXPECT_EQ(report.Components[0].Sites, 2);
}

TEST(Report, DelayIntervalsLeaveOutReplicatesWithoutTheEdge)
{
  Model model = BlankModel(2);
  model.TimeStep = 10;
  model.Scale << 1, 2;
  Edge& edge = AddEdge(model.Local, 0, 1, { 0, 0.5 });
  edge.Replicates = Eigen::Matrix3Xf::Zero(3, 25);
  edge.Replicates.leftCols(19) = Eigen::RowVectorXf::LinSpaced(19, 1, 19).replicate(3, 1);

  const EdgeReport report = Describe(model).LocalEdges[0];
  EXPECT_EQ(report.GainInterval.Lower, 0);
  EXPECT_NEAR(report.GainInterval.Upper, 2 * 18.7, 1e-6);
  EXPECT_NEAR(report.DelayInterval.Lower, 10, 1e-6);
  EXPECT_NEAR(report.DelayInterval.Upper, 190, 1e-6);
}

TEST(Bands, HoldAFurtherSampleAsOftenAsTheySay)
{
  RandomEngine random = RandomStream(0);
  std::normal_distribution<float> normal;
  constexpr Index trials = 20'000;
  const auto draw = [&]
  { return Eigen::ArrayXf(Eigen::ArrayXf::NullaryExpr(trials, [&] { return normal(random); })); };
  Band band(trials, 50, 0.9);
  for (int sample = 0; sample < 50; ++sample)
  {
    band.Add(draw());
  }
  Vector lower(trials), upper(trials);
  band.Finish(lower, upper);
  const Eigen::ArrayXd further = draw().cast<double>();
  EXPECT_NEAR((further < lower.array()).count(), 0.05 * trials, 0.005 * trials);
  EXPECT_NEAR((further > upper.array()).count(), 0.05 * trials, 0.005 * trials);
}

} // namespace multiscale
