// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/Outlook.h"

#include "Leak.h"

namespace multiscale
{
namespace
{

Outlook Ahead(const Leak& leak, const OutlookOptions& options,
  const Record& record = Leak::Measured(), double shift = 0)
{
  Monitor monitor;
  return LookAhead(leak.Fitted, record, shift, options, monitor);
}

} // namespace

TEST(Outlook, ContinuesAndStopsAsTheClosedFormDoes)
{
  const Outlook going = Ahead({}, { Scenario::Continue, 0, 1500 });
  const Outlook stopped = Ahead({}, { Scenario::Stop, 2000, 1500 });
  ASSERT_EQ(going.Times(0), Leak::Start);
  ASSERT_NEAR(going.Times.tail(1)(0), Leak::End + 1500, 1e-9);
  for (Index row = 0; row < going.Times.size(); row += 7)
  {
    for (const int site : { 0, 1 })
    {
      const double time = going.Times(row), value = Leak::Value(site, time);
      EXPECT_NEAR(going.Values.Curves(row, site), value, 4);
      EXPECT_NEAR(
        stopped.Values.Curves(row, site), value - Leak::Rise * Leak::Front(site, time - 2000), 4);
    }
  }
}

TEST(Outlook, DatesTheLimit)
{
  const double passing = 2000, limit = Leak::Value(1, passing);
  const SiteOutlook far = Ahead({}, { Scenario::Continue, 0, 1500, limit }).Sites[1];
  EXPECT_NEAR(far.LimitTime.Value, passing, 2);
  EXPECT_LT(far.LimitTime.Lower, far.LimitTime.Value);
  EXPECT_GT(far.LimitTime.Upper, far.LimitTime.Value);
  EXPECT_EQ(far.LimitProbability, 1);
  EXPECT_TRUE(std::isnan(far.ClearTime.Value));

  const double clearing = 2050, falling = Leak::Rise * (1 - Leak::Front(0, clearing - Leak::End));
  const SiteOutlook near =
    Ahead({}, { Scenario::Stop, 0, 1500, Leak::Background + falling }).Sites[0];
  EXPECT_NEAR(near.ClearTime.Value, clearing, 2);

  const SiteOutlook never = Ahead({}, { Scenario::Continue, 0, 1500, 5000 }).Sites[1];
  EXPECT_TRUE(std::isnan(never.LimitTime.Value) && std::isnan(never.ClearTime.Value));
  EXPECT_EQ(never.LimitProbability, 0);
}

TEST(Outlook, StartsFromTheLastSamples)
{
  const Outlook outlook = Ahead({}, { Scenario::Continue, 0, 1500 }, Leak::Measured(1.1));
  const Response& values = outlook.Values;
  const double steady = Leak::Background + Leak::Rise;
  EXPECT_NEAR(values.Curves(Leak::Steps, 0), 1.1 * steady, 3);
  EXPECT_NEAR(values.Curves.bottomRows(1)(0, 0), steady, 3);
  EXPECT_GT(values.Upper.bottomRows(1)(0, 0), 1.1 * steady);
}

TEST(Outlook, WidensWithThePassagesAndWithTheSource)
{
  const auto width = [](const Leak& leak)
  {
    const Response values = Ahead(leak, { Scenario::Continue, 0, 3000 }).Values;
    return (values.Upper - values.Lower).bottomRows(1)(0, 0) / Leak::Rise;
  };
  EXPECT_THAT(width({}), testing::AllOf(testing::Gt(0.05), testing::Lt(0.2)));

  // The central 90% of gains from 0.5 to 1.5, and the little that a steady source adds.
  Leak unsure;
  unsure.Sources->Arrivals[0][0].Ratios.row(0).setLinSpaced(0.5, 1.5);
  EXPECT_NEAR(width(unsure), 0.9, 0.1);

  // The wells smooth this away, so the record still matches.
  Leak fickle;
  for (Index step = 100; step < Leak::Steps; ++step)
  {
    fickle.Sources->Sources[0].Values(step) += step % 2 == 0 ? 0.3 : -0.3;
  }
  EXPECT_GT(width(fickle), 4 * width({}));
}

TEST(Outlook, TakesARecordThatCountsFromAnotherDay)
{
  Record record = Leak::Measured();
  record.Times.array() -= 700;
  const double limit = Leak::Value(1, 2000);
  const Outlook outlook = Ahead({}, { Scenario::Continue, 0, 500, limit }, record, 700);
  EXPECT_NEAR(outlook.Sites[1].LimitTime.Value, 1300, 2);
}

TEST(Outlook, CannotTellOfASiteThatNothingHasReached)
{
  Leak leak;
  leak.Sources->Arrivals[1].clear();
  const Outlook outlook = Ahead(leak, {});
  EXPECT_TRUE(outlook.Values.Curves.col(1).array().isNaN().all());
  EXPECT_THAT(outlook.Warnings, testing::ElementsAre(testing::HasSubstr("'Far'")));
}

TEST(Outlook, RefusesWhatItCannotGive)
{
  Record strangers = Leak::Measured();
  strangers.Names = { "A", "B" };
  Leak regression;
  regression.Fitted.Sources = nullptr;
  EXPECT_THAT([&] { Ahead({}, {}, strangers); }, Refuses("does not match"));
  EXPECT_THAT([&] { Ahead({}, {}, Leak::Measured(0.001)); }, Refuses("does not match"));
  EXPECT_THAT([&] { Ahead(regression, {}); }, Refuses("regression"));
  EXPECT_THAT(([&] { Ahead({}, { Scenario::Stop, 1500 }); }), Refuses("StopTime"));
  EXPECT_THAT(([&] { Ahead({}, { Scenario::Stop, 0, -1 }); }), Refuses("Duration"));
  EXPECT_THAT(([&] { Ahead({}, { Scenario::Stop, 0, 1e300 }); }), Refuses("Duration"));
}

} // namespace multiscale
