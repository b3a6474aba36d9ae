// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Error.h"
#include "Solver/Respond/Respond.h"
#include "Testing/Solver/RandomModel.h"

#include <gmock/gmock.h>

namespace multiscale
{
namespace
{

using testing::HasSubstr;
using testing::ThrowsMessage;

// A column of sand with three sites, a reach apart.
constexpr double Reach = 10, Speed = 0.5, Dispersion = 0.2;

// As a fit on that step would have it. The source's record wanders, as a river's does.
Model Column(double timeStep)
{
  Model model = BlankModel(3);
  model.TimeStep = timeStep;
  model.Local.Nodes[0].NoiseLags = Vector::Constant(1, 0.99);
  std::vector<double> kernel(static_cast<std::size_t>(100 / timeStep));
  for (std::size_t lag = 1; lag < kernel.size(); ++lag)
  {
    const double time = lag * timeStep;
    kernel[lag] = timeStep * Reach / std::sqrt(4 * Pi * Dispersion * std::pow(time, 3)) *
      std::exp(-std::pow(Reach - Speed * time, 2) / (4 * Dispersion * time));
  }
  AddEdge(model.Local, 0, 1, kernel);
  AddEdge(model.Local, 1, 2, kernel);
  return model;
}

// The solution of R c_t = D c_xx - v c_x - R k c for an inlet that is held at one from time 0 on.
double HeldInlet(double distance, double time, double retardation, double halfLife)
{
  if (time <= 0)
  {
    return 0;
  }
  const double rate = halfLife > 0 ? std::log(2) / halfLife : 0;
  const double faster = std::sqrt(Speed * Speed + 4 * rate * retardation * Dispersion);
  const auto term = [&](double speed)
  {
    return std::exp((Speed + speed) * distance / (2 * Dispersion)) / 2 *
      std::erfc(
        (retardation * distance + speed * time) / std::sqrt(4 * Dispersion * retardation * time));
  };
  return term(faster) + term(-faster);
}

ResponseOptions Spill(ReleaseShape shape, double size, double length)
{
  ResponseOptions options;
  options.Shape = shape;
  options.Size = size;
  options.Length = length;
  return options;
}

} // namespace

TEST(Release, AHeldConcentrationFollowsTheTransportEquationOnAnyStep)
{
  for (const double timeStep : { 0.25, 1.0, 2.0 })
  {
    for (const auto& [length, retardation, halfLife] : { std::tuple(1.0, 1.0, 0.0),
           std::tuple(7.3, 1.0, 15.0), std::tuple(30.0, 2.5, 40.0), std::tuple(0.0, 3.0, 0.0) })
    {
      ResponseOptions options = Spill(ReleaseShape::Concentration, 50, length);
      options.Retardation = retardation;
      options.HalfLife = halfLife;
      const Response response = Responder(Column(timeStep)).Respond(options);
      Vector expected(response.Curves.rows());
      for (Index step = 0; step < expected.size(); ++step)
      {
        const double time = step * response.TimeStep;
        const double ended = length > 0 ? time - length : 0;
        expected[step] = 50 *
          (HeldInlet(2 * Reach, time, retardation, halfLife) -
            HeldInlet(2 * Reach, ended, retardation, halfLife));
      }
      EXPECT_LT(
        (response.Curves.col(2) - expected).cwiseAbs().maxCoeff(), 0.01 * expected.maxCoeff())
        << "step " << timeStep << ", length " << length;
      EXPECT_GT(expected.size() * response.TimeStep, 1.5 * retardation * 2 * Reach / Speed);
    }
  }
}

TEST(Release, TheSourceShowsTheHeldLevelWhateverItsOwnLags)
{
  Model model = Column(1);
  model.Local.Nodes[0].OwnLags = Eigen::Vector2d(0.5, 0.2);
  ResponseOptions options = Spill(ReleaseShape::Concentration, 50, 20);
  options.HalfLife = 5;
  const Vector source = Responder(model).Respond(options).Curves.col(0);
  EXPECT_LT((source.head(20).array() - 50).abs().maxCoeff(), 1e-4);
  EXPECT_LT(source.tail(source.size() - 20).cwiseAbs().maxCoeff(), 1e-4);
}

TEST(Release, AllOfAMassArrivesHoweverLongItTakes)
{
  for (const double timeStep : { 0.25, 2.0 })
  {
    for (const double length : { 0.0, 0.1, 9.0 })
    {
      ResponseOptions options = Spill(ReleaseShape::Mass, 600, length);
      options.Discharge = Vector::Constant(3, 12);
      options.Retardation = 2;
      options.Horizon = static_cast<int>(120 / timeStep);
      const Response response = Responder(Column(timeStep)).Respond(options);
      const Vector curve = response.Curves.col(2);
      const Vector times =
        Vector::LinSpaced(curve.size(), 0, (curve.size() - 1) * response.TimeStep);
      EXPECT_NEAR(12 * curve.sum() * response.TimeStep, 600, 0.1);
      EXPECT_NEAR(curve.dot(times) / curve.sum(), 2 * 2 * Reach / Speed + length / 2, 0.01);
    }
  }
}

TEST(Release, UpstreamEachSiteDilutesItsOwnMass)
{
  Responder responder(RandomModel(1));
  ResponseOptions options = Spill(ReleaseShape::Mass, 600, 1.3);
  options.Discharge = Vector::LinSpaced(9, 1, 20);
  options.HalfLife = 20;
  options.Horizon = 120;
  ResponseOptions backwards = options;
  backwards.Source = 2;
  backwards.Direction = FlowDirection::Upstream;
  const Matrix upstream = responder.Respond(backwards).Curves;
  for (options.Source = 0; options.Source < 9; ++options.Source)
  {
    const Vector expected = responder.Respond(options).Curves.col(2);
    EXPECT_LE((upstream.col(options.Source) - expected).norm(), 1e-3 * expected.norm());
  }
}

TEST(Release, BandsAreRetardedAndDecayedWithTheCurves)
{
  Model model = Column(1);
  for (Edge& edge : model.Local.Edges)
  {
    SetReplicates(Eigen::Matrix3Xf::Ones(3, 10), edge);
  }
  ResponseOptions options = Spill(ReleaseShape::Concentration, 50, 4);
  options.Retardation = 3;
  options.HalfLife = 25;
  const Response response = Responder(model).Respond(options);
  EXPECT_TRUE(response.Upper.col(2).isApprox(response.Curves.col(2), 1e-3));
}

TEST(Release, SaysWhatIsMissingOrWrong)
{
  const auto refuses = [](const ResponseOptions& options, const char* words)
  {
    EXPECT_THAT(
      [&] { Responder(Column(1)).Respond(options); }, ThrowsMessage<Error>(HasSubstr(words)));
  };
  ResponseOptions options = Spill(ReleaseShape::Mass, 1, 0);
  refuses(options, "'S0' has no positive discharge");
  options.Discharge = Eigen::Vector3d(1, 0, 1);
  options.Source = 2;
  options.Direction = FlowDirection::Upstream;
  refuses(options, "'S1' has no positive discharge");
  refuses(Spill(ReleaseShape::Concentration, 1, -1), "ReleaseLength");
  options.HalfLife = -1;
  refuses(options, "HalfLife");
  options.Retardation = 0;
  refuses(options, "Retardation");
}

} // namespace multiscale
