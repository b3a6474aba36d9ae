// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

using namespace worlds;

/// Two parallel lines of five wells, with a release at the head of each, and one well off both.
Record TwoPlumes(double fading, int seed)
{
  Matrix values = Matrix::Zero(120, 11);
  Points positions(3, 11);
  positions << Line(5), Line(5).colwise() + Eigen::Vector3d(0, 25, 0), Eigen::Vector3d(20, -20, 0);
  for (const int head : { 0, 5 })
  {
    values.col(head) = Drain(1000 * Vector::Unit(120, 6 + 3 * head), fading);
    for (int site = head + 1; site < head + 5; ++site)
    {
      values.col(site) = Through(InverseGaussian(0.6, 9, 3.5), values.col(site - 1));
    }
  }
  return RecordOf(values.array() * (1 + 0.05 * Noise(120, 11, seed).array()) + 2 +
      0.05 * Noise(120, 11, 9).array(),
    positions);
}

const EdgeSet Truth{ { 0, 1 }, { 1, 2 }, { 2, 3 }, { 3, 4 }, { 5, 6 }, { 6, 7 }, { 7, 8 },
  { 8, 9 } };

} // namespace

TEST(TracerTest, FollowsEachPlumeWithItsTravelTimes)
{
  for (int seed = 0; seed < 5; ++seed)
  {
    const Result result = Fit(TwoPlumes(0.3, seed));
    EXPECT_EQ(Entry(result, "TracerTest"), "Yes");
    EXPECT_EQ(Drawn(result), Truth) << "seed " << seed;
    for (const auto& [source, target] : Truth)
    {
      EXPECT_NEAR(MomentsOf(result.Model, source, target).Delay, 9, 0.9);
    }
    // Edges that skip a well explain its curve as well, so only the sum over all paths is known.
    Vector arriving = Vector::Unit(5, 0);
    for (int target = 1; target < 5; ++target)
    {
      for (int source = 0; source < target; ++source)
      {
        arriving(target) += MomentsOf(result.Model, source, target).Gain * arriving(source);
      }
      EXPECT_NEAR(arriving(target) / std::pow(0.6, target), 1, 0.15) << "seed " << seed;
    }
    EXPECT_NEAR(result.Model.Local.Nodes[0].NoiseLags(0), 0.3, 0.05);
  }
}

TEST(TracerTest, TheLogTellsASlowReleaseFromAnArrival)
{
  Record record = TwoPlumes(0.3, 1);
  RowMatrix values = *record.Values;
  for (int site = 5; site < 10; ++site)
  {
    values.col(site) = Through(InverseGaussian(1, 4, 1.5), values.col(site).array() - 2);
  }
  record.Values = std::make_shared<RowMatrix>(values);
  EXPECT_NE(Drawn(Fit(record)), Truth);
  Options options;
  options.Transport.Injections = { { "S0", 6, 1 }, { "S5", 21, 1 } };
  EXPECT_EQ(Drawn(Fit(record, options)), Truth);
}

} // namespace multiscale
