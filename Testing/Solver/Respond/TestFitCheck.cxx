// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Error.h"
#include "Solver/Respond/FitCheck.h"
#include "Testing/Solver/RandomModel.h"

#include <gmock/gmock.h>

namespace multiscale
{

TEST(Predictor, LeavesTheInnovationsOfTheModelThatMadeTheRecord)
{
  Model model = BlankModel(3);
  model.TimeStep = 2;
  model.Mean << 10, 50, 0;
  model.Scale << 2, 4, 1;
  AddEdge(model.Local, 0, 1, { 0, 0, 0.8 });
  model.Local.Nodes[1].NoiseLags = Vector::Constant(1, 0.6);

  // The record has the first two sites, in the other order.
  constexpr Index steps = 300;
  RandomEngine random = RandomStream(0);
  std::normal_distribution<double> normal;
  const Matrix draws = Matrix::NullaryExpr(steps, 2, [&] { return normal(random); });
  Vector noise = Vector::Zero(steps);
  auto values = std::make_shared<RowMatrix>(steps, 2);
  for (Index step = 0; step < steps; ++step)
  {
    noise[step] = 0.3 * draws(step, 1) + (step > 0 ? 0.6 * noise[step - 1] : 0);
    values->row(step) << 50 + 4 * (noise[step] + (step > 1 ? 0.8 * draws(step - 2, 0) : 0)),
      10 + 2 * draws(step, 0);
  }
  (*values)(steps - 1, 0) = Missing;
  Record record;
  record.Values = values;
  record.Times = Vector::LinSpaced(steps, 100, 100 + 2 * (steps - 1));
  record.Positions = model.Positions.leftCols(2);
  record.Names = { "S1", "S0" };

  const Predictor predictor(model, record);
  const Prediction prediction = predictor.At(1);
  EXPECT_TRUE(prediction.Times.isApprox(record.Times));
  const Vector measured = values->col(0).head(steps - 1);
  const auto largest = [&](const Vector& actual, const Vector& expected)
  { return (actual.head(steps - 1) - expected).cwiseAbs().maxCoeff(); };
  EXPECT_LT(largest(prediction.Measured, measured), 1e-4);
  EXPECT_LT(largest(prediction.Predicted, measured - 4 * 0.3 * draws.col(1).head(steps - 1)), 1e-4);
  EXPECT_LT(largest(prediction.Transported, measured - 4 * noise.head(steps - 1)), 1e-4);
  EXPECT_TRUE(std::isnan(prediction.Measured[steps - 1]));
  EXPECT_TRUE(prediction.Predicted.allFinite());
  EXPECT_THAT([&] { predictor.At(2); }, testing::ThrowsMessage<Error>(testing::HasSubstr("'S2'")));
}

} // namespace multiscale
