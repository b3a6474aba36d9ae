// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Coverage.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

std::vector<int> Bounds(const Stretches& stretches)
{
  std::vector<int> bounds;
  for (const Stretch stretch : stretches)
  {
    bounds.insert(bounds.end(), { stretch.Begin, stretch.End });
  }
  return bounds;
}

} // namespace

TEST(Coverage, NoLagReachesAcrossALongGapOrAFold)
{
  Series values = Series::Ones(100, 2);
  values(10, 0) = Missing;
  values.col(0).segment(30, 20).setConstant(Missing);
  const Coverage coverage(values, 3, { 70, 72 });
  EXPECT_EQ(Bounds(coverage.Usable[0]), (std::vector<int>{ 3, 10, 11, 30, 53, 70, 75, 100 }));
  EXPECT_EQ(Bounds(coverage.Usable[1]), (std::vector<int>{ 3, 70, 75, 100 }));
  EXPECT_EQ(Bounds(coverage.Lacking[0]), (std::vector<int>{ 10, 11, 30, 53 }));
}

TEST(Coverage, AFilledValueDoesNotFollowTheNextOne)
{
  Eigen::VectorXf series = Eigen::VectorXf::LinSpaced(50, 0, 5).array().sin();
  series(20) = series(22) = Missing;
  Eigen::VectorXf other = series;
  other(21) = 100;
  ForecastGaps(series);
  ForecastGaps(other);
  EXPECT_NEAR(series(20), series(19), 0.05);
  EXPECT_EQ(series(20), other(20));
}

} // namespace multiscale
