// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Field/Route.h"
#include "Testing/Solver/Transport/Worlds.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

constexpr double Speed = 0.02, Along = 0.01, Across = 0.001, Decay = 0.003, Radius = 0.004;

FlowField Uniform(double heading)
{
  FlowField field(worlds::Scatter(30, 1).array() / 100 - 0.5, 0.1);
  field.Parameters.head<FlowField::Constants>() << heading, std::log(Speed), std::log(Along),
    std::log(Across), std::log(Across / 30), std::log(Decay), std::log(Radius);
  return field;
}

FlowField Winding()
{
  FlowField field = Uniform(0.4);
  field.Parameters.tail(field.Bumps.rows()) = worlds::Noise(field.Bumps.rows(), 1, 2);
  return field;
}

} // namespace

TEST(Route, InAUniformFlowIsTheGaussianPlume)
{
  const FlowField field = Uniform(2);
  const Eigen::Vector3d along(std::cos(2), std::sin(2), 0), across(-std::sin(2), std::cos(2), 0);
  constexpr double length = 0.6;
  const double variance = 2 * Across * length + Radius * Radius;
  for (const double offset : { 0.0, 0.02, -0.04 })
  {
    const Passage way = Route(field, -0.3 * along, 0.3 * along + offset * across).PassageIn(field);
    const double gain = Radius / std::sqrt(variance) *
      std::exp(-offset * offset / (2 * variance) - Decay * length / Speed);
    EXPECT_NEAR(way.Gain / gain, 1, 0.03);
    EXPECT_NEAR(way.Delay * Speed / length, 1, 0.03);
    EXPECT_NEAR(way.Width / std::sqrt(2 * Along / length), 1, 0.03);
  }
  EXPECT_LT(Route(field, 0.1 * along, -0.1 * along).PassageIn(field).Gain, 1e-6);
}

TEST(Route, TakesTheTimeOfAParticleOnItsStreamline)
{
  const FlowField field = Winding();
  for (const double y : { -0.35, -0.2, -0.05 })
  {
    const Eigen::Vector3d start(-0.3, y, 0);
    Eigen::Vector3d particle = start;
    constexpr double time = 20, step = 0.01;
    for (int count = 0; count * step < time; ++count)
    {
      particle += step * field.VelocityAt(particle);
    }
    EXPECT_NEAR(field.At(particle.head<2>()).Stream, field.At(start.head<2>()).Stream, 1e-3);
    EXPECT_NEAR(Route(field, start, particle).PassageIn(field).Delay / time, 1, 0.1) << y;
  }
}

TEST(Route, SlopesMatchDifferences)
{
  const FlowField field = Winding();
  const Route route(field, { -0.3, -0.1, 0 }, { 0.1, 0.09, 0 });
  Route::CourseSlopes byField;
  Eigen::Matrix<double, 3, Route::Terms> byCourse;
  route.LogPassage(route.Follow(field, &byField), &byCourse);
  const Matrix slopes = byCourse * byField;
  for (Index parameter = 0; parameter < field.Parameters.size(); ++parameter)
  {
    constexpr double nudge = 2e-3;
    const auto moved = [&](double by)
    {
      FlowField other = field;
      other.Parameters(parameter) += by;
      return route.LogPassage(route.Follow(other));
    };
    const Vector difference = (moved(nudge) - moved(-nudge)) / (2 * nudge);
    EXPECT_LT((difference - slopes.col(parameter)).norm(), 2e-3 + 0.01 * difference.norm())
      << parameter;
  }
}

} // namespace multiscale
