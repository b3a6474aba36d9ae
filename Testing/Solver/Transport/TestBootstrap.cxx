// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include "Solver/Report/Report.h"
#include "Solver/Respond/Respond.h"

#include <gtest/gtest.h>

#include <iostream>

namespace multiscale
{
namespace
{

using namespace worlds;

struct Coverage
{
  void Count(double lower, double truth, double upper)
  {
    this->Hits += lower <= truth && truth <= upper;
    ++this->Trials;
  }

  void ExpectNinetyPercent(const char* what) const
  {
    std::cout << what << ": " << this->Hits << " of " << this->Trials << '\n';
    EXPECT_NEAR(static_cast<double>(this->Hits) / this->Trials, 0.9, 0.05) << what;
  }

  int Hits = 0;
  int Trials = 0;
};

} // namespace

TEST(Bootstrap, CoversTheTruthNineTimesInTenWhereTheModelHolds)
{
  const std::vector<Vector> kernels{ InverseGaussian(0.8, 5, 2), InverseGaussian(0.7, 9, 3),
    InverseGaussian(0.9, 7, 2), InverseGaussian(0.6, 11, 3) };
  const Vector response = Through(kernels[1], Through(kernels[0], Drain(Vector::Unit(30, 0), 0.5)));
  Coverage gains, delays, bands;
  for (int seed = 0; seed < 100; ++seed)
  {
    Options options;
    options.Seed = seed;
    const Model model = Fit(RecordOf(Chain(kernels, 3000, seed), Line(5)), options).Model;
    for (const EdgeReport& edge : Describe(model).LocalEdges)
    {
      if (edge.Target == edge.Source + 1)
      {
        const KernelMoments truth = Moments(kernels[edge.Source]);
        gains.Count(edge.GainInterval.Lower, truth.Gain, edge.GainInterval.Upper);
        delays.Count(edge.DelayInterval.Lower, truth.Delay, edge.DelayInterval.Upper);
        EXPECT_GT(edge.Confidence, 0.9);
      }
    }
    ResponseOptions release;
    release.Horizon = response.size();
    const Response found = Responder(model).Respond(release);
    for (Index t = 9; t < 25; ++t)
    {
      bands.Count(found.Lower(t, 2), response(t), found.Upper(t, 2));
    }
  }
  EXPECT_EQ(gains.Trials, 400);
  gains.ExpectNinetyPercent("gains");
  delays.ExpectNinetyPercent("delays");
  bands.ExpectNinetyPercent("bands");
}

TEST(Bootstrap, GlobalEdgesHaveIntervalsToo)
{
  const Report report =
    Describe(Fit(RecordOf(Chain({ 7, PureDelay(0.8, 2) }, 2000, 1), Line(8))).Model);
  ASSERT_FALSE(report.GlobalEdges.empty());
  for (const EdgeReport& edge : report.GlobalEdges)
  {
    EXPECT_EQ(edge.Confidence, 1);
    EXPECT_LT(edge.GainInterval.Lower, edge.Gain);
    EXPECT_GT(edge.GainInterval.Upper, edge.Gain);
  }
}

} // namespace multiscale
