// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Unreached.h"

#include <gmock/gmock.h>

#include <random>

namespace multiscale
{
namespace
{

/// 20 by 20 points, in layers that are a hundred times closer.
Points Mesh(Index layers)
{
  return Points::NullaryExpr(3, 400 * layers,
    [](Index axis, Index point)
    {
      const Index place = axis == 0 ? point % 20 : axis == 1 ? point / 20 % 20 : point / 400;
      return (axis == 2 ? 0.01 : 1) * place;
    });
}

TEST(Unreached, IsTheFringeOfAPlumeBelowAThousandth)
{
  for (const Index layers : { 1, 20 })
  {
    const Points points = Mesh(layers);
    const Vector scales = 7e5 * (-0.2 * (points.row(1).array() - 3).square()).exp();
    const std::vector<bool> unreached = FindUnreached(scales, points);
    for (Index point = 0; point < points.cols(); ++point)
    {
      ASSERT_EQ(unreached[point], scales(point) < 700) << point;
    }
  }
}

TEST(Unreached, IsNoSiteWhoseUnitMerelyDiffers)
{
  const Points points = Mesh(1);
  std::mt19937 engine(1);
  const Vector atRandom =
    Vector::NullaryExpr(400, [&] { return std::pow(1e3, static_cast<double>(engine() % 7)); });
  EXPECT_THAT(FindUnreached(atRandom, points), testing::Each(false));
  const Vector byRegion = (points.row(0).array() < 8).select(1e-9, 1 + points.row(1).array());
  EXPECT_THAT(FindUnreached(byRegion, points), testing::Each(false));
}

} // namespace
} // namespace multiscale
