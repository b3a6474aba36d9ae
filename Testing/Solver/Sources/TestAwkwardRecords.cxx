// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Report/Report.h"
#include "Solver/Respond/Respond.h"
#include "Solver/Storage/Storage.h"
#include "Testing/Solver/Transport/Worlds.h"

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

using namespace worlds;

/// A few noisy pulses, with one random awkwardness in the values and one in the positions.
Record Awkward(RandomEngine& random)
{
  const auto upTo = [&](int count) { return static_cast<int>(random() % count); };
  const Index sites = 2 + upTo(12), steps = 12 + upTo(60);
  Points positions = Scatter(sites, upTo(100));
  Matrix values = 0.02 * upTo(3) * Noise(steps, sites, upTo(100));
  for (Index site = 0; site < sites; ++site)
  {
    const double delay = 1 + positions(0, site) * steps / 200;
    values.col(site) += Through(InverseGaussian(5, delay, delay / 4), Vector::Unit(steps, 1));
  }
  switch (upTo(7))
  {
    case 0:
      values.setConstant(upTo(2));
      break;
    case 1:
      values.col(0).setConstant(3);
      break;
    case 2:
      values.col(0).tail(steps - upTo(7)).setConstant(Missing);
      break;
    case 3:
      values = (Noise(steps, sites, 1).array() > 0).select(values, Missing);
      break;
    case 4:
      values *= upTo(2) > 0 ? 1e30 : -1e-30;
      break;
    default:
      break;
  }
  switch (upTo(6))
  {
    case 0:
      positions.setZero();
      break;
    case 1:
      positions.topRows<2>().setZero();
      positions.row(2).setLinSpaced(0, 10);
      break;
    case 2:
      positions(0, upTo(sites)) = Missing;
      break;
    case 3:
      positions.row(2).setConstant(upTo(3) == 0 ? Missing : 7);
      break;
    default:
      break;
  }
  return RecordOf(values, positions);
}

Options AnySettings(RandomEngine& random)
{
  Options options;
  options.Transport.TracerTest = random() % 4 == 0 ? Choice::Automatic : Choice::Yes;
  options.Replicates = static_cast<int>(random() % 3);
  options.TimeLimit = random() % 8 == 0 ? 1e-9 : 0;
  options.Preparation.TimeStep = random() % 8 == 0 ? 2 : 0;
  if (random() % 4 == 0)
  {
    options.Transport.SourceSites = { "S1" };
  }
  if (random() % 2 == 0)
  {
    const std::array times{ -500.0, 0.0, 5.0, 1e4 };
    options.Transport.Injections = { { random() % 2 == 0 ? "S0" : "Pit", times[random() % 4], 1, 2,
      -5, 50 } };
  }
  return options;
}

} // namespace

TEST(AwkwardRecords, GiveAFiniteModelOrAMessageAboutTheInput)
{
  int fitted = 0;
  constexpr int trials = 150;
  for (int trial = 0; trial < trials; ++trial)
  {
    SCOPED_TRACE(trial);
    RandomEngine random = RandomStream(trial);
    const Record record = Awkward(random);
    const Result result = Fit(record, AnySettings(random));
    if (!result.Summary.HasModel())
    {
      EXPECT_THAT(result.Summary.Reason, testing::ContainsRegex("at least|SourceSites"));
      continue;
    }
    ++fitted;
    EXPECT_TRUE(result.Model.Velocity.allFinite() && result.Latent.allFinite());
    for (const EdgeReport& edge : Describe(result.Model).LocalEdges)
    {
      EXPECT_TRUE(std::isfinite(edge.Gain + edge.Delay + edge.Spread + edge.Score));
    }
    ResponseOptions spill;
    spill.Source = trial % 2;
    spill.Horizon = 30;
    const Response response = Responder(DecodeModel(EncodeModel(result.Model))).Respond(spill);
    EXPECT_TRUE(response.Curves.allFinite() && response.Upper.allFinite());
  }
  EXPECT_GT(fitted, trials / 2);
}

} // namespace multiscale
