// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Field/SourceModel.h"
#include "Solver/Report/Report.h"
#include "Solver/Respond/Respond.h"
#include "Testing/Solver/Transport/Worlds.h"

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

using namespace worlds;
using testing::HasSubstr;

/// The inverse Gaussian density.
double Breakthrough(double time, double delay, double width)
{
  return time <= 0 ? 0
                   : std::sqrt(delay / (2 * Pi * std::pow(time, 3))) / width *
      std::exp(-std::pow(time - delay, 2) / (2 * width * width * delay * time));
}

constexpr std::array HoursToStations{ 0.5, 2.0, 7.0, 18.0, 30.0, 55.0, 75.0, 100.0 };

double DilutionAt(int station)
{
  return std::pow(0.85, station);
}

/// Stations along a river with hairpin bends. Each has its own few samples, while the cloud passes.
Record DyeTest(int seed, Index samples)
{
  const Index count = HoursToStations.size();
  Points positions = Points::Zero(3, count);
  Record record = RecordOf(Matrix::Constant(1500, count, Missing), positions);
  record.Times /= 10;
  RowMatrix values = *record.Values;
  for (int station = 0; station < count; ++station)
  {
    const double delay = HoursToStations[station], width = 0.07 / std::sqrt(delay / 7);
    record.Positions.col(station) << 100 * delay, 1500 * std::sin(delay / 9), 0;
    const Vector noise = Noise(samples, 1, 10 * seed + station);
    Samples& own = record.AsSampled.emplace_back();
    for (Index sample = 0; sample < samples; ++sample)
    {
      own.Times.push_back(delay * (1 + width * (7.0 * sample / (samples - 1) - 3)));
      own.Values.push_back(DilutionAt(station) * Breakthrough(own.Times.back(), delay, width) *
        (1 + 0.03 * noise(sample)));
      values(std::lround(10 * own.Times.back()), station) = own.Values.back();
    }
  }
  record.Values = std::make_shared<RowMatrix>(values);
  return record;
}

std::string ReasonWith(const Injection& injection)
{
  Options options;
  options.Transport.Injections = { injection };
  return Fit(DyeTest(0, 11), options).Summary.Reason;
}

} // namespace

TEST(TracerTests, StationsOfARiverFormOneChain)
{
  for (int seed = 0; seed < 3; ++seed)
  {
    const Result result = Fit(DyeTest(seed, seed == 0 ? 11 : 30));
    EXPECT_EQ(Drawn(result), ChainEdges(HoursToStations.size())) << seed;
    EXPECT_EQ(Entry(result, "Flow field"), "No");
    for (const EdgeReport& edge : Describe(result.Model).LocalEdges)
    {
      const double delay = HoursToStations[edge.Target] - HoursToStations[edge.Source];
      EXPECT_NEAR(edge.Delay / delay, 1, 0.03);
      EXPECT_NEAR(edge.Gain, 0.85, 0.1);
      EXPECT_TRUE(edge.DelayInterval.Lower < delay && delay < edge.DelayInterval.Upper);
    }
  }
}

TEST(TracerTests, TheLogPlacesAReleaseBeforeTheRecordAndOffTheSites)
{
  Options options;
  options.Transport.Injections = { { "Bridge", -0.1, 5, 0.2, 0, 0, Missing } };
  const Result result = Fit(DyeTest(1, 30), options);
  EXPECT_EQ(Drawn(result), ChainEdges(HoursToStations.size()));
  const SourceModel& model = *result.Model.Sources;
  ASSERT_EQ(model.Sources.size(), 1U);
  EXPECT_EQ(model.Sources[0].Name, "Bridge");
  for (int station = 0; station < static_cast<int>(HoursToStations.size()); ++station)
  {
    const Passage& way = model.Arrivals[station].at(0).Way;
    EXPECT_NEAR(way.Mean() * model.Step / HoursToStations[station], 1, 0.03);
    // The area under the curve, per unit of mass.
    EXPECT_NEAR(
      way.Gain * model.Unit * model.Step / model.Sources[0].MassPerValue * 5 / DilutionAt(station),
      1, 0.08);
  }
}

TEST(TracerTests, ABadRowOfTheLogIsNamed)
{
  EXPECT_THAT(ReasonWith({ "Nowhere", 0, 1, 0, Missing, Missing, Missing, 7 }),
    testing::AllOf(HasSubstr("Row 7"), HasSubstr("neither a series nor a position")));
  EXPECT_THAT(ReasonWith({ "S0", 0, -1, 0, Missing, Missing, Missing, 3 }), HasSubstr("Row 3"));
  EXPECT_THAT(ReasonWith({ "S0", 0, 1, -2, Missing, Missing, Missing, 4 }), HasSubstr("Row 4"));
  EXPECT_THAT(ReasonWith({ "S0", -1e12, 1, 0, Missing, Missing, Missing, 5 }), HasSubstr("Row 5"));
}

TEST(TracerTests, NamedInjectorsFeedEachProducerDirectly)
{
  const Eigen::Matrix<double, 3, 2> gains{ { 0.6, 0.4 }, { 0.2, 0.8 }, { 1.0, 0 } };
  Matrix values = 0.03 * Noise(200, 5, 1);
  for (int injector = 0; injector < 3; ++injector)
  {
    const Vector rate = 10 + Drain(Noise(200, 1, 2 + injector), 0.6).array();
    values.col(injector) = rate;
    values.rightCols<2>() +=
      (Through(InverseGaussian(1, 1.5, 1), rate.array() - rate(0)).array() + rate(0)).matrix() *
      gains.row(injector);
  }
  Options options;
  options.Transport.SourceSites = { "S0", "S1", "S2" };
  const Result result = Fit(RecordOf(values, Scatter(5, 1)), options);
  EXPECT_EQ(Drawn(result), (EdgeSet{ { 0, 3 }, { 0, 4 }, { 1, 3 }, { 1, 4 }, { 2, 3 } }));
  for (const auto& [source, target] : Drawn(result))
  {
    EXPECT_NEAR(MomentsOf(result.Model, source, target).Gain, gains(source, target - 3), 0.03);
  }
  options.Transport.SourceSites = { "S9" };
  EXPECT_THAT(Fit(RecordOf(values, Scatter(5, 1)), options).Summary.Reason, HasSubstr("\"S9\""));
}

TEST(TracerTests, DrawdownSpreadsFromThePumpedWell)
{
  for (int pumped = 0; pumped < 3; ++pumped)
  {
    const Points wells = Scatter(5, 3);
    Matrix values(3000, 5);
    for (int well = 0; well < 5; ++well)
    {
      // Theis' solution, with a logger's drift.
      const double square = (wells.col(well) - wells.col(pumped)).squaredNorm() + 0.01;
      values.col(well) =
        Vector::NullaryExpr(
          3000, [&](Index t) { return t > 5 ? -std::expint(-square / (40.0 * (t - 5))) : 0; }) +
        0.02 * Drain(Noise(3000, 1, well), 0.6);
    }
    const EdgeSet edges = Drawn(Fit(RecordOf(values, wells)));
    std::set<int> reached;
    for (const auto& edge : edges)
    {
      reached.insert(edge.second);
    }
    EXPECT_EQ(reached.size(), 4U) << pumped;
    EXPECT_EQ(reached.count(pumped), 0U);
  }
}

TEST(TracerTests, NestedWellsKeepToTheirLayers)
{
  // Four nests of three screens on the way to a pumped well, to which the flow speeds up.
  constexpr std::array speeds{ 0.2, 0.35, 0.7 };
  const Eigen::Matrix<double, 2, 4> nests{ { 6, 12, 15, 22 }, { 0, 1, -2, 0 } };
  const auto delayOf = [&](int site)
  { return (900 - std::pow(30 - nests(0, site / 3), 2)) / 60 / speeds[site % 3]; };
  Points positions(3, 12);
  Matrix values = 2e-4 * Noise(300, 12, 1);
  for (int site = 0; site < 12; ++site)
  {
    positions.col(site) << nests.col(site / 3), 2 * (site % 3);
    const double x = positions(0, site), y = positions(1, site);
    values.col(site) += std::exp(-y * y / (0.4 * x)) / std::sqrt(x) *
      Vector::NullaryExpr(
        300, [&](Index t) { return Breakthrough(t - 10.0, delayOf(site), std::sqrt(1.5 / x)); });
  }
  Options options;
  options.Transport.Injections = { { "Injector", 10, 1, 0, 0, 0, Missing } };
  const Result result = Fit(RecordOf(values, positions), options);
  EXPECT_GE(Drawn(result).size(), 6U);
  for (const auto& [source, target] : Drawn(result))
  {
    EXPECT_EQ(source % 3, target % 3);
    EXPECT_LT(source, target);
  }
  for (int site = 0; site < 12; ++site)
  {
    EXPECT_NEAR(result.Model.Sources->Arrivals[site].at(0).Way.Mean() / delayOf(site), 1, 0.05);
  }
  EXPECT_NEAR(
    result.Model.Velocity(0, 5) / result.Model.Velocity(0, 3), speeds[2] / speeds[0], 0.9);
}

} // namespace multiscale
