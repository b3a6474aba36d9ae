// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/Breakthrough.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(Breakthrough, ReadsACurveInTheUsersTime)
{
  const Breakthrough curve = DescribeCurve(Vector{ { 0, 0.4, 0.6, 5, 1, 3, 0 } }, 2, 2);
  EXPECT_DOUBLE_EQ(curve.Peak, 5);
  EXPECT_DOUBLE_EQ(curve.PeakTime, 6);
  EXPECT_DOUBLE_EQ(curve.Exposure, 20);
  EXPECT_DOUBLE_EQ(curve.ArrivalTime, 4);
  EXPECT_DOUBLE_EQ(curve.LimitTime, 6);
  EXPECT_DOUBLE_EQ(curve.TimeAboveLimit, 4);
}

TEST(Breakthrough, GivesNoTimeToWhatNeverHappens)
{
  const Breakthrough silent = DescribeCurve(Vector::Zero(5), 1, 0);
  EXPECT_TRUE(std::isnan(silent.ArrivalTime) && std::isnan(silent.PeakTime));
  EXPECT_EQ(silent.Exposure, 0);
  const Breakthrough weak = DescribeCurve(Vector::Ones(5), 1, 1);
  EXPECT_TRUE(std::isnan(weak.LimitTime));
  EXPECT_EQ(weak.TimeAboveLimit, 0);
}

} // namespace multiscale
