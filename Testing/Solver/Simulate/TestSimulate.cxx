// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Error.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Simulate/Simulate.h"
#include "Solver/Statistics/Quantile.h"

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

SimulationOptions Small(InjectionKind kind = InjectionKind::Continuous)
{
  SimulationOptions options;
  options.Sites = 30;
  options.Steps = kind == InjectionKind::Slugs ? 100 : 3000;
  options.Injections = kind;
  return options;
}

} // namespace

TEST(Simulate, ChannelsAreFastAndHoldManyOfTheSites)
{
  for (const int seed : { 0, 1, 2 })
  {
    SimulationOptions options;
    options.Seed = seed;
    const Aquifer aquifer(options);
    const Vector speeds = aquifer.SiteVelocities().colwise().norm();
    std::vector<double> inside, outside;
    for (int site = 0; site < options.Sites; ++site)
    {
      const Cell cell = aquifer.Sites().at(site);
      (aquifer.Channels()(cell.X, cell.Y) ? inside : outside).push_back(speeds[site]);
    }
    EXPECT_GT(inside.size(), 110);
    EXPECT_NEAR(Median(inside), 0.7, 0.1);
    EXPECT_LT(Median(outside), 0.03);
  }
}

TEST(Simulate, InjectsAtTheChosenNumberOfSites)
{
  SimulationOptions options = Small();
  options.Steps = 2;
  options.Noise = 0;
  options.Injectors = 4;
  // At the first step nothing has travelled yet.
  EXPECT_EQ((Simulate(options).Record.Values->row(0).array() > 0).count(), 4);
  options.Injectors = options.Sites + 1;
  EXPECT_THROW(Simulate(options), Error);
}

TEST(Simulate, HasRoomForAnyNumberOfSites)
{
  SimulationOptions options;
  for (options.Sites = 2; options.Sites < 70; ++options.Sites)
  {
    options.Seed = options.Sites;
    EXPECT_EQ(Aquifer(options).Sites().size(), options.Sites);
  }
}

TEST(Simulate, ASeedFixesTheRecord)
{
  SimulationOptions options = Small(InjectionKind::Slugs);
  const RowMatrix first = *Simulate(options).Record.Values;
  EXPECT_EQ(*Simulate(options).Record.Values, first);
  const Matrix truth = Aquifer(options).TrueResponse(0, 20).Curves;
  WithThreads(1, [&] { EXPECT_EQ(Aquifer(options).TrueResponse(0, 20).Curves, truth); });
  options.Seed = 1;
  EXPECT_NE(*Simulate(options).Record.Values, first);
}

TEST(Simulate, ASlugTestIsTheSumOfTheResponsesToItsLog)
{
  SimulationOptions options = Small(InjectionKind::Slugs);
  options.Noise = options.Fluctuation = 0;
  const Simulation simulation = Simulate(options);
  ASSERT_EQ(simulation.Injections.size(), 3);
  Matrix expected = Matrix::Zero(100, 30);
  for (const Injection& slug : simulation.Injections)
  {
    const auto steps = static_cast<Index>(100 - slug.Time);
    expected.bottomRows(steps) +=
      slug.Mass * simulation.Aquifer.MeanFlowResponse(std::stoi(slug.Site.substr(1)), steps);
  }
  EXPECT_LT((*simulation.Record.Values - expected).cwiseAbs().maxCoeff(), 1e-3);
  EXPECT_GT((expected.colwise().maxCoeff().array() > 1).count(), 10);
}

TEST(Simulate, InjectionsAverageTwoAndAHalf)
{
  for (const InjectionKind kind : { InjectionKind::Continuous, InjectionKind::Rare })
  {
    SimulationOptions options = Small(kind);
    options.Fluctuation = 0;
    options.Steps = 7000;
    const Simulation simulation = Simulate(options);
    double exposure = 0;
    for (int site = 0; site < options.Sites; ++site)
    {
      exposure += simulation.Aquifer.MeanFlowResponse(site, 5000).sum();
    }
    const RowMatrix settled = simulation.Record.Values->bottomRows(2000);
    EXPECT_NEAR(settled.sum() / 2000 / exposure, 2.5, kind == InjectionKind::Rare ? 0.25 : 0.03);
    const double jump = (settled.bottomRows(1999) - settled.topRows(1999)).maxCoeff();
    EXPECT_EQ(jump > 100, kind == InjectionKind::Rare);
  }
}

TEST(Simulate, NoiseIsFivePercentOfTheSignalsSpread)
{
  SimulationOptions options = Small();
  const RowMatrix noisy = Simulate(options).Record.Values->bottomRows(1500);
  options.Noise = 0;
  const RowMatrix clean = Simulate(options).Record.Values->bottomRows(1500);
  EXPECT_NEAR(
    (noisy - clean).norm() / (clean.rowwise() - clean.colwise().mean()).norm(), 0.05, 0.002);
}

TEST(Simulate, TrueBandsHoldNineInTenOtherHistories)
{
  // One band rests on few histories, so its coverage is right only on average.
  constexpr int aquifers = 16, histories = 20;
  SimulationOptions options = Small();
  double coverage = 0;
  for (options.Seed = 0; options.Seed < aquifers; ++options.Seed)
  {
    const Aquifer aquifer(options);
    const int source = aquifer.FirstSiteInChannel();
    const Response truth = aquifer.TrueResponse(source, 60);
    const auto matters = truth.Curves.array() > 1e-3 && truth.Upper.array() > truth.Lower.array();
    RandomEngine random = RandomStream(100 + options.Seed);
    for (int history = 0; history < histories; ++history)
    {
      const Eigen::ArrayXXd run = aquifer.Run(
        60, [&](Index step, auto amounts) { amounts[source] = step == 0; }, &random);
      const auto inside = matters && run >= truth.Lower.array() && run <= truth.Upper.array();
      coverage += static_cast<double>(inside.count()) / matters.count() / histories / aquifers;
    }
  }
  EXPECT_NEAR(coverage, 0.9, 0.03);
}

TEST(Simulate, RefusesWhatItCannotDo)
{
  const auto expectError = [](const char* words, auto change)
  {
    SimulationOptions options;
    change(options);
    EXPECT_THAT(
      [&] { Simulate(options); }, testing::ThrowsMessage<Error>(testing::HasSubstr(words)));
  };
  expectError("NumberOfSites", [](auto& options) { options.Sites = 1; });
  expectError("NumberOfSteps", [](auto& options) { options.Steps = 2'000'000'000; });
  expectError("ChannelSpeed", [](auto& options) { options.ChannelSpeed = Missing; });
  expectError("memory",
    [](auto& options)
    {
      options.Sites = 100'000;
      options.Steps = 20'000'000;
    });
}

} // namespace multiscale
