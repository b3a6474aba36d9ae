// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Innovations.h"

#include "Solver/Core/Error.h"
#include "Solver/Hierarchy/Varma.h"
#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

Model UnevenLoop()
{
  RandomEngine engine = RandomStream(1);
  Model model = ComponentChain(3, 3);
  model.Membership += 0.2 * Noise(9, 3, engine);
  model.Local.Nodes[4].InnovationVariance = 2;
  model.Global.Nodes[1].InnovationVariance = 0.3;
  AddEdge(model.Global, 2, 0, Bell(7, 0.4, 3, 1));
  return model;
}

Eigen::MatrixXcd Polynomial(const std::vector<Matrix>& terms, int firstLag, double frequency)
{
  Eigen::MatrixXcd sum = Eigen::MatrixXcd::Zero(terms[0].rows(), terms[0].cols());
  for (const Matrix& term : terms)
  {
    sum += std::polar(1.0, -frequency * firstLag++) * term;
  }
  return sum;
}

Matrix ImpulseResponse(const Model& model, int node)
{
  Matrix impulse = Matrix::Zero(40, 15);
  impulse(0, node) = 1;
  return Drive(InnovationsForm(model), impulse, { 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7, 8 });
}

} // namespace

TEST(Innovations, TheFormHasTheModelsSpectrum)
{
  const Model model = UnevenLoop();
  const Network form = InnovationsForm(model);
  const Matrix covariance = VarmaForm(model).ErrorCovariance;
  for (const double frequency : { 0.0, 0.3, 1.0, 2.5 })
  {
    const Eigen::MatrixXcd transfer = Transfer(form, frequency).topLeftCorner(9, 9);
    EXPECT_TRUE(
      (transfer * covariance * transfer.adjoint()).isApprox(Spectrum(model, frequency), 1e-8));
  }
}

TEST(Innovations, ASiteImpulseLeavesItsComponentDownstreamOnly)
{
  const Matrix response = ImpulseResponse(ComponentChain(3, 3), 3);
  EXPECT_TRUE(response.row(0).head(9).isApprox(Vector::Unit(9, 3).transpose()));
  EXPECT_GT(response.col(8).sum(), 0.2);
  EXPECT_LT(response.col(0).norm(), 0.1 * response.col(8).norm());
}

TEST(Innovations, AComponentImpulseTravelsThroughAZAndB)
{
  const Model model = UnevenLoop();
  Matrix impulse = Matrix::Zero(40, 3);
  impulse(0, 1) = 1;
  const Matrix sites =
    Drive(model.Local, Drive(model.Global, impulse) * model.Membership.transpose());
  EXPECT_TRUE(ImpulseResponse(model, 10).leftCols(9).isApprox(sites, 1e-10));
}

TEST(Varma, HasTheModelsSpectrumAndTheOrdersOfTheorem1)
{
  const Model model = UnevenLoop();
  const Varma form = VarmaForm(model);
  EXPECT_EQ(form.Autoregressive.size(), 10 + 2);
  EXPECT_EQ(form.MovingAverage.size(), 10 + 1);
  EXPECT_LE(Eigen::FullPivLU<Matrix>(form.MovingAverage[4]).setThreshold(1e-10).rank(), 3);
  for (const double frequency : { 0.0, 0.3, 1.0, 2.5 })
  {
    const Eigen::MatrixXcd transfer =
      (Eigen::MatrixXcd::Identity(9, 9) - Polynomial(form.Autoregressive, 1, frequency)).inverse() *
      Polynomial(form.MovingAverage, 0, frequency);
    EXPECT_TRUE((transfer * form.ErrorCovariance * transfer.adjoint())
                  .isApprox(Spectrum(model, frequency), 1e-8));
  }
}

TEST(Varma, RefusesAnEmptyComponent)
{
  Model model = UnevenLoop();
  model.Membership.col(1).setZero();
  EXPECT_THROW(VarmaForm(model), Error);
}

} // namespace multiscale
