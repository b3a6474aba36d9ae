// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Misfit.h"

#include "Solver/Evaluate/Forecast.h"
#include "Solver/Hierarchy/Varma.h"
#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{

TEST(Misfit, OfAnAutoregressionHasItsClosedForm)
{
  Model model;
  model.Local.Nodes.resize(2);
  model.Local.Nodes[0].OwnLags = model.Local.Nodes[1].OwnLags = Vector::Constant(1, 0.9);
  const Series values = Draw(model, 50000, 1);
  model.Local.Nodes[1].NoiseLags.swap(model.Local.Nodes[1].OwnLags);
  const ForecastErrors errors = ForecastError(model, values, 4);
  EXPECT_NEAR(TrainingError(model, values), std::sqrt(1 - 0.81), 0.01);
  EXPECT_NEAR(errors.OneStep, std::sqrt(1 - 0.81), 0.01);
  EXPECT_NEAR(errors.MultiStep, std::sqrt(1 - std::pow(0.81, 4)), 0.015);
}

TEST(Forecast, UsesNoValueOfItsOwnStepAndBridgesGapsByItself)
{
  Model model;
  model.Local.Nodes.resize(2);
  model.Local.Nodes[1].OwnLags = Vector::Constant(1, 0.5);
  AddEdge(model.Local, 1, 0, Vector::Constant(1, 2));
  Series values(3, 2), wanted(3, 2);
  values << 7, 8, 7, NAN, 7, 100;
  wanted << 0, 0, 8, 4, 4, 2;
  EXPECT_EQ(Forecast(model, values).OneStep, wanted);
}

TEST(Forecast, OfTheHierarchyLeavesWhiteErrorsOfThePredictedCovariance)
{
  const Model model = ComponentChain(2, 3);
  const Series values = Draw(model, 40000, 2);
  const Matrix errors = (values - Forecast(model, values).OneStep).cast<double>();
  const auto covariance = [&](Index lag) -> Matrix
  { return errors.bottomRows(39990).transpose() * errors.middleRows(10 - lag, 39990) / 39990; };
  EXPECT_LT((covariance(0) - VarmaForm(model).ErrorCovariance).lpNorm<Eigen::Infinity>(), 0.04);
  for (const Index lag : { 1, 2, 5 })
  {
    EXPECT_LT(covariance(lag).lpNorm<Eigen::Infinity>(), 0.04);
  }
}

TEST(Misfit, AppendixGEqualsADenseLeastSquaresFit)
{
  constexpr Index Steps = 40, First = 2, Sites = 4;
  Model model = ComponentChain(2, 2);
  model.Local.Edges.clear();
  for (Node& node : model.Local.Nodes)
  {
    node.OwnLags = Eigen::Vector2d(0.5, 0.3);
  }
  const Series values = Draw(model, Steps, 3);
  for (const Index count : { 2, 0 })
  {
    model.ComponentsDriveSites = count > 0;
    // Without local edges, free noise in the first rows frees the first values.
    const Index free = First * Sites, priced = (Steps - First) * count;
    Matrix map(Steps * Sites, free + priced);
    for (Index unknown = 0; unknown < map.cols(); ++unknown)
    {
      const Vector unit = Vector::Unit(map.cols(), unknown);
      Matrix latent = Matrix::Zero(Steps, 2);
      latent.bottomLeftCorner(Steps - First, count) =
        unit.tail(priced).reshaped(Steps - First, count);
      Matrix input = Drive(model.Global, latent) * model.Membership.transpose();
      input.topRows(First) = unit.head(free).reshaped(First, Sites);
      map.col(unknown) = Drive(model.Local, input).reshaped();
    }
    Matrix normal = map.transpose() * map;
    normal.diagonal().tail(priced).array() += 0.5;
    const Vector y = values.cast<double>().reshaped();
    const Vector closest = map * normal.lu().solve(map.transpose() * y);
    EXPECT_NEAR(SmoothingError(model, values), (y - closest).norm() / y.norm(), 2e-3);
  }
}

} // namespace multiscale
