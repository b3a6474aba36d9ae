// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include "Solver/Report/Report.h"
#include "Solver/Respond/Respond.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <iostream>
#include <map>

namespace multiscale
{
namespace
{

using namespace worlds;
using testing::HasSubstr;

constexpr Index Steps = 3000;
constexpr double Gain = 0.7;

/// A chain whose sites keep the share `memory` of their own input from step to step.
Matrix Linked(Index sites, double memory, double delay, int seed, double gain = Gain)
{
  Matrix values = Noise(Steps + 500, sites, seed);
  for (Index site = 0; site < sites; ++site)
  {
    values.col(site) = Drain(values.col(site), memory);
    if (site > 0)
    {
      values.col(site) += Through(InverseGaussian(gain, delay, delay / 4), values.col(site - 1));
    }
  }
  return values.bottomRows(Steps);
}

/// Showers at one step in a hundred, which each site drains at its own rate.
Matrix Rain(Index sites, int seed)
{
  const Vector showers = 20 * (Noise(Steps, 1, 500 + seed).array() - 2.33).max(0);
  Matrix values(Steps, sites);
  for (Index site = 0; site < sites; ++site)
  {
    values.col(site) = (0.7 + 0.2 * (site % 4)) * Drain(showers, 0.8 + 0.03 * (site * 3 % 5));
  }
  return values;
}

Result FitLong(const Matrix& values, Options options = {})
{
  options.Transport.TracerTest = Choice::No;
  return Fit(RecordOf(values, Line(values.cols())), options);
}

struct World
{
  double Delay;
  std::function<Matrix(int seed)> Values;
};

std::map<std::string, World> OrdinaryDefects()
{
  const Eigen::ArrayXd time = Eigen::ArrayXd::LinSpaced(Steps, 0, Steps - 1);
  return {
    { "rounding",
      { 5, [](int seed) -> Matrix { return (Linked(5, 0.99, 5, seed) / 2).array().round(); } } },
    { "noisy sensors",
      { 5,
        [](int seed) -> Matrix
        { return Linked(5, 0.99, 5, seed) + 1.5 * Noise(Steps, 5, 90 + seed); } } },
    { "gaps",
      { 5,
        [](int seed) -> Matrix
        {
          return (Noise(Steps, 5, 90 + seed).array() > 0.1)
            .select(Missing, Linked(5, 0.97, 5, seed));
        } } },
    { "a coarser gauge",
      { 8,
        [](int seed)
        {
          Matrix values = Linked(5, 0.9, 8, seed);
          values.col(2).reshaped(4, Steps / 4).bottomRows(3).setConstant(Missing);
          return values;
        } } },
    { "rain", { 5, [](int seed) -> Matrix { return Linked(5, 0.6, 5, seed) + Rain(5, seed); } } },
    { "seasons",
      { 5,
        [time](int seed) -> Matrix
        { return Linked(5, 0.6, 5, seed).colwise() + Vector(15 * (time / 230).cos()); } } },
    { "faults",
      { 5,
        [](int seed)
        {
          Matrix values = Linked(5, 0.6, 5, seed).array() + 100;
          values.col(1).tail(1000).array() += 12;
          values.middleRows(700, 3).setZero();
          return values;
        } } },
    { "less than a step", { 0.7, [](int seed) { return Linked(5, 0.6, 0.7, seed); } } },
  };
}

std::size_t CountChanges(const EdgeSet& first, const EdgeSet& second)
{
  std::vector<std::pair<int, int>> changes;
  std::set_symmetric_difference(
    first.begin(), first.end(), second.begin(), second.end(), std::back_inserter(changes));
  return changes.size();
}

} // namespace

TEST(LinkFinder, ConfidenceAndIntervalsHoldUnderOrdinaryDefects)
{
  constexpr int Seeds = 8, Links = 4 * Seeds;
  double allCovered = 0, sure = 0, sureAndTrue = 0;
  const std::map<std::string, World> defects = OrdinaryDefects();
  for (const auto& [name, world] : defects)
  {
    double found = 0, covered = 0, meanGain = 0;
    for (int seed = 0; seed < Seeds; ++seed)
    {
      for (const EdgeReport& edge : Describe(FitLong(world.Values(seed)).Model).LocalEdges)
      {
        const auto holds = [](const Interval& band, double value)
        { return band.Lower <= value && value <= band.Upper; };
        EXPECT_TRUE(holds(edge.GainInterval, edge.Gain) && holds(edge.DelayInterval, edge.Delay));
        const bool real = edge.Target == edge.Source + 1;
        sure += edge.Confidence >= 0.9;
        sureAndTrue += edge.Confidence >= 0.9 && real;
        found += real;
        meanGain += real * edge.Gain / Links;
        covered += real * (holds(edge.GainInterval, Gain) + holds(edge.DelayInterval, world.Delay));
      }
    }
    EXPECT_EQ(found, Links) << name;
    EXPECT_NEAR(meanGain, Gain, 0.05 * Gain) << name;
    EXPECT_GE(covered / (2 * Links), 0.75) << name;
    allCovered += covered / (2 * Links * defects.size());
  }
  std::cout << "covered " << allCovered << ", sure and true " << sureAndTrue << " of " << sure
            << '\n';
  EXPECT_NEAR(allCovered, 0.9, 0.05);
  EXPECT_GE(sureAndTrue, 0.98 * sure);
}

TEST(LinkFinder, RainGivesNoEdgesOnFewSites)
{
  std::size_t edges = 0;
  for (const int sites : { 3, 4, 5, 6, 9, 14 })
  {
    const Result result = FitLong(Linked(sites, 0.6, 5, sites, 0) + Rain(sites, sites));
    EXPECT_EQ(Entry(result, "CommonDrivers"), "1") << sites;
    edges += Drawn(result).size();
  }
  EXPECT_LE(edges, 1U);
}

TEST(LinkFinder, FastFlowIsNoDriver)
{
  const Result result = FitLong(Linked(16, 0.9, 0.5, 1, 1));
  EXPECT_EQ(Entry(result, "CommonDrivers"), "0");
  EXPECT_EQ(Drawn(result), ChainEdges(16));
}

TEST(LinkFinder, BurstsThatFollowEachOtherOnceGiveNoEdge)
{
  Matrix values = Noise(Steps, 4, 1);
  for (const int site : { 0, 1, 2, 3 })
  {
    values(1000 + 7 * site, site) = values(400 + 430 * site, site) = 60;
    values.col(site) = Drain(values.col(site), 0.8);
  }
  EXPECT_THAT(Drawn(FitLong(values)), testing::IsEmpty());
}

TEST(LinkFinder, ASpillIsNotTakenForMeasurementError)
{
  ResponseOptions spill;
  spill.Horizon = 11;
  const Model model = FitLong(OrdinaryDefects().at("noisy sensors").Values(1)).Model;
  // With the error left in the site's own noise, less than half would remain.
  EXPECT_NEAR(Responder(model).Respond(spill).Curves(10, 0), std::pow(0.99, 10), 0.25);
}

TEST(LinkFinder, NamesFaultsAndASeriesOfTheOppositeSign)
{
  for (int seed = 0; seed < 5; ++seed)
  {
    Matrix values = Linked(6, 0.6, 5, seed);
    values.col(2) *= -1;
    values.col(4).tail(1000).array() += 20;
    const Result result = FitLong(values);
    EXPECT_EQ(Entry(result, "Sensor faults: S4"), "It jumps to another level at time 2000.");
    EXPECT_THAT(result.Summary.Warnings,
      testing::ElementsAre(HasSubstr("Site S4 jumps"), HasSubstr("Site S2 falls")));
  }
}

TEST(LinkFinder, AChangeOfOnePercentChangesFewEdges)
{
  // The gains range from those that are sure to those that cannot be found.
  constexpr Index Sites = 160;
  std::vector<Vector> kernels;
  for (Index link = 0; link + 1 < Sites; ++link)
  {
    kernels.push_back(InverseGaussian(0.05 + 0.01 * (link * 37 % 60), 4 + link % 5, 1.5));
  }
  const Matrix values = Chain(kernels, 2000, 1), noise = 0.2 * Noise(2000, Sites, 2);
  Options options = WithoutBootstrap();
  const Result result = FitLong(values + noise, options);
  const EdgeSet edges = Drawn(result);
  EXPECT_GT(edges.size(), 100U);
  EXPECT_LT(edges.size(), kernels.size());
  const auto expectFewChanges = [&](const char* what, const Matrix& changed)
  {
    const std::size_t changes = CountChanges(edges, Drawn(FitLong(changed, options)));
    std::cout << what << ": " << changes << " of " << edges.size() << '\n';
    EXPECT_LT(changes, 0.03 * edges.size()) << what;
  };
  expectFewChanges("noise", values + 1.01 * noise);
  expectFewChanges("length", (values + noise).topRows(1980));
  options.Transport.EdgePrice = 1.01 * std::stod(Entry(result, "EdgePrice"));
  expectFewChanges("EdgePrice", values + noise);
}

} // namespace multiscale
