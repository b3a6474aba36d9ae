// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/LatentSystem.h"

#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

/// Appendix D's normal matrix, for x stored one component after another.
Matrix DenseSystem(const Model& model, const Vector& weights, const Matrix& counts)
{
  const Index steps = counts.rows(), count = weights.size(), padded = steps + 10;
  Matrix innovations = Matrix::Zero(count * padded, count * steps);
  Matrix system = Matrix::Zero(count * steps, count * steps);
  for (Index t = 0; t < steps; ++t)
  {
    for (Index k = 0; k < count; ++k)
    {
      innovations(k * padded + t, k * steps + t) = 1;
      innovations(k * padded + t + 1, k * steps + t) = -model.Global.Nodes[k].OwnLags(0);
    }
    for (const Edge& edge : model.Global.Edges)
    {
      innovations.col(edge.Source * steps + t).segment(edge.Target * padded + t, 11) -= edge.Kernel;
    }
    const auto now = Eigen::seqN(t, count, steps);
    system(now, now) = model.Membership.transpose() * counts.row(t).asDiagonal() * model.Membership;
  }
  for (Index k = 0; k < count; ++k)
  {
    const Matrix rows = innovations.middleRows(k * padded, padded);
    system += weights(k) * rows.transpose() * rows;
  }
  return system;
}

Model SoftChain(RandomEngine& engine)
{
  Model model = ComponentChain(3, 2);
  model.Membership += 0.2 * Noise(6, 3, engine);
  AddEdge(model.Global, 2, 0, Bell(10, 0.4, 3, 1));
  return model;
}

} // namespace

TEST(LatentSystem, EqualsADenseSolveWithGapsAsWeights)
{
  RandomEngine engine = RandomStream(1);
  const Model model = SoftChain(engine);
  const Vector weights = Eigen::Vector3d(0.5, 2, 5);
  Series values = Series::Ones(120, 6);
  values.col(1).segment(20, 40).setConstant(Missing);
  values.row(70).setConstant(Missing);
  values(90, 4) = Missing;
  const Matrix counts = values.array().isFinite().cast<double>();
  const Matrix right = Noise(120, 6, engine).cwiseProduct(counts) * model.Membership;

  const Coverage coverage(values, 0);
  Series latent = Series::Zero(120, 3);
  const double value = LatentSystem(coverage, model.Membership, model.Global, weights, 10)
                         .Solve(right.cast<float>(), latent, 50);

  const Vector exact = DenseSystem(model, weights, counts).lu().solve(Vector(right.reshaped()));
  EXPECT_LT((latent.cast<double>().reshaped() - exact).norm(), 1e-4 * exact.norm());
  EXPECT_NEAR(value, -exact.dot(right.reshaped()), 1e-5 * std::abs(value));
}

TEST(LatentSystem, SolvesALongRecordInAFewSteps)
{
  RandomEngine engine = RandomStream(2);
  const Model model = SoftChain(engine);
  const Coverage coverage(Series::Ones(3000, 6), 0);
  const Matrix truth = Noise(3000, 3, engine);
  // H x, through the definition of the innovations.
  Matrix padded = Matrix::Zero(3010, 3),
         right = truth * model.Membership.transpose() * model.Membership;
  padded.topRows(3000) = truth;
  padded.middleRows(1, 3000) -= 0.2 * truth;
  for (const Edge& edge : model.Global.Edges)
  {
    for (Index lag = 0; lag <= 10; ++lag)
    {
      padded.col(edge.Target).segment(lag, 3000) -= edge.Kernel(lag) * truth.col(edge.Source);
    }
  }
  right += 4 * (padded.topRows(3000) - 0.2 * padded.middleRows(1, 3000));
  for (const Edge& edge : model.Global.Edges)
  {
    for (Index lag = 0; lag <= 10; ++lag)
    {
      right.col(edge.Source) -= 4 * edge.Kernel(lag) * padded.col(edge.Target).segment(lag, 3000);
    }
  }
  Series latent = Series::Zero(3000, 3);
  LatentSystem(coverage, model.Membership, model.Global, Vector::Constant(3, 4), 10)
    .Solve(right.cast<float>(), latent, 4);
  EXPECT_LT((latent.cast<double>() - truth).norm(), 1e-4 * truth.norm());
}

TEST(LatentSystem, PosteriorCovarianceIsTheMiddleOfTheDenseInverse)
{
  RandomEngine engine = RandomStream(3);
  const Model model = SoftChain(engine);
  const Vector weights = Vector::Constant(3, 2);
  const Coverage coverage(Series::Ones(80, 6), 0);
  const LatentSystem system(
    coverage, model.Membership, model.Global, weights, 10, AllPairs(weights.size()));
  const Matrix dense = DenseSystem(model, weights, Matrix::Ones(80, 6));
  const Matrix inverse = dense.inverse(), posterior = system.PosteriorCovariance(10);
  for (Index pair = 0; pair < 9; ++pair)
  {
    const Vector middle = inverse.col(pair % 3 * 80 + 40).segment(pair / 3 * 80 + 30, 21);
    EXPECT_LT((posterior.col(pair) - middle).norm(), 1e-5) << pair;
  }
  const Matrix shorter = DenseSystem(model, weights, Matrix::Ones(79, 6));
  EXPECT_NEAR(system.LogDeterminant(), std::log(dense.determinant() / shorter.determinant()), 1e-5);
}

} // namespace multiscale
