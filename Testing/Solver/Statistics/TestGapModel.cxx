// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Random.h"
#include "Solver/Statistics/GapModel.h"

#include <gtest/gtest.h>

#include <Eigen/Cholesky>

namespace multiscale
{
namespace
{

/// An autoregression with unit innovations, seen through unit noise at about half the steps.
Signal Sampled(Index steps, int seed)
{
  RandomEngine engine = RandomStream(seed);
  std::normal_distribution<float> normal;
  Signal series(steps);
  float state = 0;
  for (float& value : series)
  {
    state = 0.9F * state + normal(engine);
    value = normal(engine) > 0 ? state + normal(engine) : Missing;
  }
  return series;
}

TEST(GapModel, AgreesWithConditioningOnTheWholeCovarianceMatrix)
{
  for (int seed = 0; seed < 5; ++seed)
  {
    const Signal series = Sampled(120, seed);
    const GapModel model(series);
    const Signal autocovariance = model.Autocovariance(series.size());
    std::vector<Index> seen;
    for (Index t = 0; t < series.size(); ++t)
    {
      seen.insert(seen.end(), !std::isnan(series(t)), t);
    }
    const Matrix covariance = Matrix::NullaryExpr(series.size(), seen.size(),
      [&](Index t, Index s) { return autocovariance(std::abs(t - seen[s])); });
    const Eigen::LLT<Matrix> factor(covariance(seen, Eigen::all));
    const Vector values = series(seen).cast<double>();

    const Vector expected = covariance * factor.solve(values);
    EXPECT_TRUE(model.Filled(series).cast<double>().isApprox(expected, 1e-3));
    const Vector whitened = factor.matrixL().solve(values);
    const Vector innovations = model.Innovations(series)(seen).cast<double>();
    EXPECT_TRUE(innovations.normalized().isApprox(whitened.normalized(), 1e-3));
  }
}

TEST(GapModel, TellsTheNoiseFromTheMemory)
{
  const Signal found = GapModel(Sampled(6000, 1)).Autocovariance(2);
  EXPECT_NEAR(found(2) / found(1), 0.9, 0.03);
  EXPECT_NEAR(found(0) - found(1) * found(1) / found(2), 1, 0.2);
}

} // namespace
} // namespace multiscale
