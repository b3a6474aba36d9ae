// SPDX-License-Identifier: BSD-3-Clause
// The answers that are read off a model without running it on.
#include "Solver/Answers/FittedCurves.h"
#include "Solver/Answers/FlowMap.h"
#include "Solver/Answers/Requirements.h"
#include "Solver/Answers/SourceList.h"
#include "Solver/Answers/TracerTable.h"

#include "Leak.h"

namespace multiscale
{
namespace
{

/// 600 units of mass in one step on day 1,200, which a discharge of 0.375 carries off in full.
Leak Slug()
{
  Leak leak;
  Source& source = leak.Sources->Sources[0];
  source.Known = Source::Kind::Logged;
  source.Values = Vector::Unit(Leak::Steps, 100);
  source.MassPerValue = 600;
  return leak;
}

/// A uniform flow to the north-east, which the replicates leave no doubt about.
Leak InUniformFlow()
{
  Leak leak;
  SourceModel& model = *leak.Sources;
  model.Field = FlowField(model.Places, 0.1);
  model.Field.Parameters(FlowField::Heading) = Pi / 4;
  model.Field.Parameters(FlowField::Speed) = std::log(Leak::Speed * Leak::Step / model.Frame.Size);
  model.FieldReplicates.setZero(model.Field.Parameters.size(), Leak::Replicates);
  return leak;
}

} // namespace

TEST(Estimate, GivesAReplicateItsOwnMoments)
{
  const Connection connection{ { 2, 10, 0.3, 0.2, 15 }, Eigen::Vector3f(0.5, 1.25, 1.5) };
  const Passage drawn = InReplicate(connection, 0);
  EXPECT_NEAR(drawn.Gain, 1, 1e-12);
  EXPECT_NEAR(drawn.Mean(), 1.25 * 13, 1e-12);
  EXPECT_NEAR(drawn.Spread(), 1.5 * connection.Way.Spread(), 1e-12);
}

TEST(TracerTable, RecoversTheColumn)
{
  const Leak leak = Slug();
  leak.Sources->Arrivals[1][0].Ratios.row(1).setLinSpaced(0.9, 1.1);
  const std::vector<TracerRow> rows =
    TabulateBreakthroughs(leak.Fitted, {}, Vector::Constant(2, 0.375));
  ASSERT_EQ(rows.size(), 2U);
  const TracerRow& far = rows[1];
  EXPECT_NEAR(far.Distance, 400, 1e-9);
  EXPECT_NEAR(far.Delay.Value, 800, 1e-9);
  EXPECT_NEAR(far.Delay.Lower, 800 * 0.91, 2);
  EXPECT_NEAR(far.Delay.Upper, 800 * 1.09, 2);
  EXPECT_NEAR(far.Speed.Value, Leak::Speed, 1e-9);
  EXPECT_NEAR(far.Dispersivity.Value, Leak::Dispersivity, 1e-9);
  EXPECT_NEAR(far.MassRecovered.Value, 600, 1e-9);
  EXPECT_NEAR(far.ShareRecovered.Value, 1, 1e-9);
  EXPECT_NEAR(far.ShareSeen, Leak::Front(1, Leak::End - 1200), 0.003);
  EXPECT_TRUE(std::isnan(TabulateBreakthroughs(leak.Fitted, {}, {})[0].MassRecovered.Value));

  leak.Sources->Arrivals[1][0].Evidence = 1;
  EXPECT_EQ(TabulateBreakthroughs(leak.Fitted, {}, {}).size(), 1U);
}

TEST(TracerTable, CountsTheTimeInTheInjectionWell)
{
  const Leak leak = Slug();
  leak.Sources->Sources[0].Site = 0;
  leak.Sources->Arrivals[0].clear();
  const std::vector<Injection> log{ { "Leak", 1180, 600, 10 } };
  EXPECT_NEAR(TabulateBreakthroughs(leak.Fitted, log, {})[0].Delay.Value, 800 + 1200 - 1185, 1e-6);
}

TEST(SourceList, RanksAndDatesTheSources)
{
  const Leak leak = InUniformFlow();
  SourceModel& model = *leak.Sources;
  model.Sources[0].PlaceRadius = 0.02;
  model.Sources.push_back(model.Sources[0]);
  model.Sources[1].Name = "Stronger";
  model.Sources[1].Values *= 3;
  model.Sources[1].Place << 0.1, 0.2, Missing;
  for (std::vector<Arrival>& arrivals : model.Arrivals)
  {
    arrivals.push_back(arrivals[0]);
    arrivals[1].Source = 1;
  }
  const SourceReport first = ListSources(leak.Fitted, {}).Sources[0];
  EXPECT_EQ(first.Name, "Stronger");
  EXPECT_NEAR(first.Share, 0.75, 1e-5);
  EXPECT_TRUE(first.Position.isApprox(Eigen::Vector3d(50, 100, 0)));
  EXPECT_NEAR(first.PositionRadius, 10, 1e-9);
  EXPECT_NEAR(first.StartTime.Value, Leak::Onset, 1e-9);
  // The water takes 20 days for that radius.
  EXPECT_NEAR(first.StartTime.Lower, Leak::Onset - 20, Leak::Step);
  EXPECT_NEAR(first.StartTime.Upper, Leak::Onset + 20, Leak::Step);
  EXPECT_NEAR(first.History.tail(1)(0), Leak::Background + 3 * Leak::Rise, 1e-9);
  EXPECT_EQ(first.Note, "");
}

TEST(SourceList, SaysWhatItCannotTell)
{
  const Leak leak;
  leak.Sources->Sources[0].PlaceRadius = std::numeric_limits<double>::infinity();
  leak.Sources->Sources[0].Values.setOnes();
  const SourceReport source = ListSources(leak.Fitted, {}).Sources[0];
  EXPECT_TRUE(std::isnan(source.StartTime.Value));
  EXPECT_THAT(source.Note, testing::HasSubstr("cannot tell where"));
  EXPECT_THAT(source.Note, testing::HasSubstr("cannot tell when"));
}

TEST(FlowMap, IsSupportedOnlyNearSitesAndWhereTheReplicatesAgree)
{
  const Leak leak = InUniformFlow();
  SourceModel& model = *leak.Sources;
  MapGrid grid(model, 11);
  EXPECT_TRUE(grid.Position(10).isApprox(Eigen::Vector3d(450, -50, 0)));
  // The near well, and a place far beside it.
  grid.Origin << 100, 0, 0;
  grid.Spacing.y() = 2000;
  grid.Counts << 1, 2, 1;
  const FlowMap flow = MapFlow(model, grid);
  EXPECT_TRUE(
    flow.Velocity.col(0).isApprox(Leak::Speed * Eigen::Vector3d(1, 1, 0).normalized(), 1e-6));
  EXPECT_NEAR(flow.Support(0), 1, 1e-6);
  EXPECT_NEAR(flow.Support(1), 0, 1e-6);

  // Replicates in which every bump has half of its deviation a priori.
  const Index bumps = model.Field.Bumps.rows();
  model.FieldReplicates.setZero(model.Field.Parameters.size(), bumps);
  model.FieldReplicates.bottomRows(bumps).diagonal().setConstant(std::sqrt(bumps) / 2);
  EXPECT_NEAR(MapFlow(model, grid).Support(0), 0.75, 1e-5);

  EXPECT_THAT([] { RequireField(Leak().Fitted, "flow"); }, Refuses("no flow field"));
}

TEST(FittedCurves, MeasureEachSitesMisfit)
{
  const Leak leak;
  Record record = Leak::Measured();
  RowMatrix values = *record.Values;
  values.col(1).array() += 10;
  values(5, 1) = Missing;
  record.Values = std::make_shared<RowMatrix>(values);
  const FitOfSites fit = FittedCurves(leak.Fitted, record, 0).OfAllSites();
  EXPECT_EQ(fit.Samples.size(), 2U * Leak::Steps - 1);
  EXPECT_GT(fit.Misfits[0].Efficiency, 0.9999);
  EXPECT_NEAR(fit.Misfits[1].Misfit, 10, 0.2);
  EXPECT_NEAR(fit.Misfits[1].Bias, -10, 0.2);
}

} // namespace multiscale
