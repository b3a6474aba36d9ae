// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include "Solver/Simulate/Simulate.h"
#include "Solver/Statistics/Quantile.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

namespace multiscale
{
namespace
{

using namespace worlds;
using testing::HasSubstr;

Simulation SmallAquifer(int seed)
{
  SimulationOptions options;
  options.Sites = 60;
  options.Steps = 4000;
  options.Seed = seed;
  return Simulate(options);
}

} // namespace

TEST(Transport, FindsExactlyAChainWithItsDelays)
{
  const std::vector<Vector> kernels{ InverseGaussian(0.9, 5, 1.5), InverseGaussian(0.8, 12, 3),
    PureDelay(0.7, 3), InverseGaussian(0.9, 20, 4), InverseGaussian(0.8, 7.5, 2) };
  for (int seed = 0; seed < 8; ++seed)
  {
    const Result result = Fit(RecordOf(Chain(kernels, 8000, seed), Line(6)));
    EXPECT_EQ(Drawn(result), ChainEdges(6)) << "seed " << seed;
    for (int site = 0; site < 5; ++site)
    {
      const KernelMoments found = MomentsOf(result.Model, site, site + 1),
                          truth = Moments(kernels[site]);
      EXPECT_NEAR(found.Delay, truth.Delay, 0.05 * truth.Delay) << "seed " << seed;
      EXPECT_NEAR(found.Gain, truth.Gain, 0.12 * truth.Gain) << "seed " << seed;
    }
  }
}

TEST(Transport, GlobalDelaysAreThoseFromCentreToCentre)
{
  Options options;
  options.NumberOfComponents = 2;
  const Result result =
    Fit(RecordOf(Chain({ 5, InverseGaussian(0.9, 6, 2) }, 4000, 1), Line(6)), options);
  const std::vector<int>& component = result.Model.Component;
  ASSERT_TRUE(std::is_sorted(component.begin(), component.end()));
  ASSERT_EQ(result.Model.Global.Edges.size(), 1U);
  // However six sites in a row are cut in two, the centres lie three links apart.
  EXPECT_NEAR(Moments(result.Model.Global.Edges[0].Kernel).Delay, 18, 4);
}

TEST(Transport, ChoosesEnoughLagsForSlowTravel)
{
  const Result result = Fit(RecordOf(
    Chain({ InverseGaussian(0.9, 150, 6), InverseGaussian(0.9, 170, 6) }, 12000, 1), Line(3)));
  EXPECT_EQ(Drawn(result), ChainEdges(3));
  EXPECT_NEAR(MomentsOf(result.Model, 1, 2).Delay, 170, 3);
}

TEST(Transport, OrientsTravelThatIsFasterThanSampling)
{
  const Vector mostlyAtOnce = Vector::LinSpaced(2, 1.5, 0.4);
  const Result result =
    Fit(RecordOf(Chain({ 4, mostlyAtOnce }, 4000, 2).rowwise().reverse(), Line(5)));
  EXPECT_EQ(Entry(result, "SameStepTravel"), "Yes");
  EXPECT_EQ(Drawn(result), (EdgeSet{ { 4, 3 }, { 3, 2 }, { 2, 1 }, { 1, 0 } }));
  EXPECT_NEAR(MomentsOf(result.Model, 4, 3).Delay, 0.4 / 1.9, 0.03);
}

TEST(Transport, FindsAConduitFromBeyondItsNeighbours)
{
  Matrix values = Noise(4000, 150, 3);
  values.col(140) += Through(InverseGaussian(1.5, 9, 1.5), values.col(5));
  const Result result = Fit(RecordOf(values, Line(150)), WithoutBootstrap());
  EXPECT_EQ(Drawn(result), (EdgeSet{ { 5, 140 } }));
  EXPECT_NEAR(MomentsOf(result.Model, 5, 140).Gain, 1.5, 0.15);
}

TEST(Transport, FindsAChainThroughGaps)
{
  constexpr int Seeds = 20;
  double meanWeight = 0;
  for (int seed = 0; seed < Seeds; ++seed)
  {
    Matrix values = Chain({ PureDelay(0.8, 1), PureDelay(0.8, 2) }, 1500, seed);
    values = (Noise(1500, 3, 100 + seed).array() < -0.524).select(Missing, values); // 30%
    const Result result = Fit(RecordOf(values, Line(3)));
    EXPECT_EQ(Drawn(result), ChainEdges(3)) << "seed " << seed;
    for (const Edge& edge : result.Model.Local.Edges)
    {
      const bool last = edge.Source == 1 && edge.Target == 2;
      meanWeight +=
        last ? edge.Kernel(2) * result.Model.Scale(2) / result.Model.Scale(1) / Seeds : 0;
    }
  }
  // Gaps taken as zeros would give 0.56.
  EXPECT_NEAR(meanWeight, 0.8, 0.08);
}

TEST(Transport, IgnoresUnitsOrderAndOrigin)
{
  const Record record = SmallAquifer(1).Record;
  const Index sites = record.Positions.cols();
  std::vector<int> order(sites);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), RandomStream(4));
  const Eigen::RowVectorXd units = (3 * Noise(1, sites, 5)).array().exp();
  const Matrix values = ((*record.Values)(Eigen::all, order).array().rowwise() * units.array()) + 7;
  const Points positions = 30 * record.Positions(Eigen::all, order).array() + 4e6;

  EdgeSet changed;
  for (const auto& [source, target] : Drawn(Fit(RecordOf(values, positions), WithoutBootstrap())))
  {
    changed.emplace(order[source], order[target]);
  }
  const EdgeSet edges = Drawn(Fit(record, WithoutBootstrap()));
  EXPECT_GT(edges.size(), 40U);
  EXPECT_EQ(changed, edges);
}

TEST(Transport, GivesTheSameModelOnOneThreadAndForTheSettingsThatItChose)
{
  const Record record = SmallAquifer(2).Record;
  const Result first = Fit(record);
  const auto choice = [&](const char* name)
  {
    const std::string word = Entry(first, name);
    return word == "Automatic" ? Choice::Automatic : word == "Yes" ? Choice::Yes : Choice::No;
  };
  Options options;
  options.Threads = 1;
  options.NumberOfComponents = std::stoi(Entry(first, "NumberOfComponents"));
  options.GlobalLags = std::stoi(Entry(first, "GlobalLags"));
  options.LocalLags = std::stoi(Entry(first, "LocalLags"));
  options.Transport.CommonDrivers = std::stoi(Entry(first, "CommonDrivers"));
  options.Transport.SlowDrivers = std::stoi(Entry(first, "SlowDrivers"));
  options.Transport.EdgePrice = std::stod(Entry(first, "EdgePrice"));
  options.Transport.TracerTest = choice("TracerTest");
  options.Transport.Differencing = choice("Differencing");
  options.Transport.SameStepTravel = choice("SameStepTravel");
  const Result second = Fit(record, options);

  EXPECT_EQ(second.Model.Component, first.Model.Component);
  ASSERT_EQ(second.Model.Local.Edges.size(), first.Model.Local.Edges.size());
  ASSERT_FALSE(first.Model.Local.Edges.empty());
  for (std::size_t e = 0; e < first.Model.Local.Edges.size(); ++e)
  {
    const Edge &a = first.Model.Local.Edges[e], &b = second.Model.Local.Edges[e];
    EXPECT_EQ(a.Drawn, b.Drawn);
    EXPECT_TRUE(a.Kernel.isApprox(b.Kernel, 1e-4));
    EXPECT_TRUE(a.Replicates.isApprox(b.Replicates, 1e-3F));
  }
}

TEST(Transport, FollowsTheFlowInTheChannelsOfAnAquifer)
{
  const Simulation truth = SmallAquifer(3);
  const Points found = Fit(truth.Record, WithoutBootstrap()).Model.Velocity;
  const Points velocity = truth.Aquifer.SiteVelocities();
  std::vector<double> cosines, speeds;
  for (Index site = 0; site < found.cols(); ++site)
  {
    if (velocity.col(site).norm() > 0.3)
    {
      cosines.push_back(found.col(site).normalized().dot(velocity.col(site).normalized()));
      speeds.push_back(found.col(site).norm() / velocity.col(site).norm());
    }
  }
  EXPECT_GT(Median(cosines), std::cos(20 * Pi / 180));
  EXPECT_NEAR(Median(speeds), 1, 0.3);
}

TEST(Transport, ARiverHasOneOutletPerSiteAndNoOtherEdges)
{
  // Site 0 feeds both 1 and, more weakly, 2. Site 3 joins at 1.
  Matrix values = Noise(3000, 4, 6);
  values.col(1) +=
    Through(PureDelay(0.9, 2), values.col(0)) + Through(PureDelay(0.7, 4), values.col(3));
  values.col(2) += Through(PureDelay(0.4, 5), values.col(0));
  Options options;
  EXPECT_EQ(
    Drawn(Fit(RecordOf(values, Line(4)), options)), (EdgeSet{ { 0, 1 }, { 0, 2 }, { 3, 1 } }));
  options.Network = NetworkKind::River;
  const Result river = Fit(RecordOf(values, Line(4)), options);
  EXPECT_EQ(Drawn(river), (EdgeSet{ { 0, 1 }, { 3, 1 } }));
  EXPECT_EQ(river.Model.Local.Edges.size(), 2U);
}

TEST(Transport, GainsSurviveStabilisingTheVariance)
{
  const Eigen::ArrayXd floods = (2 * (Eigen::ArrayXd::LinSpaced(6000, 0, 40)).sin()).exp();
  Matrix values = Noise(6000, 2, 7);
  values.col(0) = Drain(values.col(0).array() * floods, 0.8);
  values.col(1) = Drain(values.col(1), 0.5) + Through(InverseGaussian(0.7, 6, 1.5), values.col(0));
  // Beside such floods the second site's own input is next to nothing, so either model must do.
  EXPECT_NEAR(MomentsOf(Fit(RecordOf(values, Line(2))).Model, 0, 1).Gain, 0.7, 0.03);
  Options regression;
  regression.Transport.TracerTest = Choice::No;
  const Result result = Fit(RecordOf(values, Line(2)), regression);
  EXPECT_EQ(Entry(result, "Variance stabilised"), "Yes");
  EXPECT_EQ(Drawn(result), ChainEdges(2));
  EXPECT_NEAR(MomentsOf(result.Model, 0, 1).Gain, 0.7, 0.03);
}

TEST(Transport, ReturnsAModelWhenTimeRunsOut)
{
  Options options;
  options.TimeLimit = 1e-9;
  const Result result = Fit(RecordOf(Chain({ 3, PureDelay(0.8, 2) }, 2000, 8), Line(4)), options);
  EXPECT_EQ(result.Summary.Outcome, Termination::FinishedEarly);
  EXPECT_EQ(Drawn(result), ChainEdges(4));
}

TEST(Transport, RefusesSettingsThatCannotWork)
{
  const Record record = RecordOf(Noise(90, 3, 9), Line(3));
  const auto reason = [&](int Options::*field, int value)
  {
    Options options;
    options.*field = value;
    return Fit(record, options).Summary.Reason;
  };
  EXPECT_THAT(reason(&Options::LocalLags, 40), HasSubstr("at least 120 steps"));
  EXPECT_THAT(reason(&Options::GlobalLags, 5000), HasSubstr("from 0 to 1000"));
  EXPECT_THAT(reason(&Options::NumberOfComponents, 4), HasSubstr("only 3 sites"));
  EXPECT_THAT(reason(&Options::Replicates, -1), HasSubstr("Replicates is -1"));
}

TEST(Transport, CopesWithAnySmallSizeAndSetting)
{
  RandomEngine engine = RandomStream(10);
  const auto upTo = [&](int most) { return std::uniform_int_distribution<int>(0, most)(engine); };
  for (int trial = 0; trial < 60; ++trial)
  {
    const int sites = 2 + upTo(10), steps = 20 + upTo(trial % 2 == 0 ? 20 : 400);
    Matrix values = Chain(
      { static_cast<std::size_t>(sites - 1), PureDelay(0.4 * upTo(4), upTo(2)) }, steps, trial);
    values = (Noise(steps, sites, 50 + trial).array() > 1 + upTo(3)).select(Missing, values);
    Options options;
    options.Network = static_cast<NetworkKind>(upTo(1));
    options.NumberOfComponents = upTo(2);
    options.LocalLags = upTo(3);
    options.GlobalLags = upTo(3);
    options.Replicates = upTo(3);
    options.Transport = { static_cast<Choice>(upTo(2)), upTo(2) - 1, upTo(2) - 1,
      static_cast<Choice>(upTo(2)), static_cast<Choice>(upTo(2)), 0, 1 + upTo(8), {}, {}, {}, {},
      {}, {} };
    const Result result =
      Fit(RecordOf(values, upTo(3) > 0 ? Line(sites) : Points::Zero(3, sites)), options);
    EXPECT_TRUE(result.Summary.HasModel()) << "trial " << trial << ": " << result.Summary.Reason;
    EXPECT_TRUE(result.Latent.allFinite() && result.Model.Velocity.allFinite())
      << "trial " << trial;
  }
}

} // namespace multiscale
