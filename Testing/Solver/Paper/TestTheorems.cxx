// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/AlternatingFit.h"
#include "Solver/Hierarchy/Innovations.h"
#include "Solver/Kernels/Kernels.h"
#include "Solver/Paper/GlobalKernels.h"
#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

/// The supplement's equation 12, at unit velocity.
double Green(double distance, double time, double diffusivity)
{
  return std::exp(-std::pow(distance - time, 2) / (4 * diffusivity * time)) /
    std::sqrt(4 * Pi * diffusivity * time);
}

/// The L1 distance between Theorem 2's Gaussian and the Green's function, at unit diffusivity.
double GaussianError(double distance)
{
  double error = 0;
  for (int step = 0; step < 400 * (distance + 10); ++step)
  {
    const double time = (step + 0.5) / 100;
    const double gaussian =
      std::exp(-std::pow(time - distance, 2) / (4 * distance)) / std::sqrt(4 * Pi * distance);
    error += std::abs(Green(distance, time, 1) - gaussian) / 100;
  }
  return error;
}

/// The error of the A that equation 4 finds with a diagonal C, over the size of the true one.
double ErrorOfA(double localGain)
{
  const Model truth = ComponentChain(2, 3, localGain);
  GlobalKernels estimator;
  estimator.Lags = 10;
  HierarchyOptions options;
  options.OwnLags = 2;
  options.LatentWeight = 0.25;
  options.KeepPartition = true;
  options.MaximumIterations = 100;
  options.Tolerance = 1e-7;
  Monitor monitor;
  const Hierarchy fit =
    FitHierarchy(Draw(truth, 40000, 1), truth.Component, estimator, options, monitor);
  const std::vector<Matrix> found = LagMatrices(fit.Global), wanted = LagMatrices(truth.Global);
  double error = 0, size = 0;
  for (std::size_t lag = 0; lag < wanted.size(); ++lag)
  {
    error += (found[lag] - wanted[lag]).squaredNorm();
    size += wanted[lag].squaredNorm();
  }
  testing::Test::RecordProperty(
    "ErrorAtGain" + std::to_string(localGain), std::to_string(std::sqrt(error / size)));
  return std::sqrt(error / size);
}

} // namespace

TEST(Theorem2, TheGaussianApproachesTheGreensFunctionAsTheRootOfTheDistance)
{
  EXPECT_GT(GaussianError(10), 0.2);
  EXPECT_LT(GaussianError(1000), 0.05);
  EXPECT_NEAR(GaussianError(250) / GaussianError(1000), 2, 0.02);
  RecordProperty(
    "Errors", Text(GaussianError(10), " ", GaussianError(100), " ", GaussianError(1000)));
}

TEST(Theorem2, TheTransportKernelIsTheGreensFunctionTimesDistanceOverTime)
{
  const double distance = 60, diffusivity = 2;
  const Signal kernel = Discretise({ distance, std::sqrt(2 * diffusivity / distance) }, 250, true);
  for (int lag = 1; lag < 250; ++lag)
  {
    ASSERT_NEAR(
      kernel(lag), Green(distance, lag, diffusivity) * distance / lag, 2e-3 * kernel.maxCoeff());
  }
}

// The x-step sees the sites only through Z'(y - By).
TEST(Theorem3, ADiagonalCStandsInForBJustIfZIsBinary)
{
  const Model model = ComponentChain(2, 3);
  const Series values = Draw(model, 200, 1);
  const std::vector<Matrix> local = LagMatrices(model.Local);
  const Matrix y = values.cast<double>();
  const Matrix residuals = y.bottomRows(198) - y.middleRows(1, 198) * local[0].transpose() -
    y.topRows(198) * local[1].transpose();
  Hierarchy state;
  state.OwnLags.resize(2, 6);
  state.OwnLags << local[0].colwise().sum(), local[1].colwise().sum();
  const auto mismatch = [&]
  {
    const Matrix wanted = residuals * state.Membership;
    const Series found = AlternatingFit(values, 2).Sites().Project(state).Values.bottomRows(198);
    return (found.cast<double>() - wanted).norm() / wanted.norm();
  };
  state.Membership = model.Membership;
  EXPECT_LT(mismatch(), 1e-6);
  state.Membership.row(1) << 0.6, 0.8;
  EXPECT_GT(mismatch(), 0.05);
}

TEST(Theorem3, TheFittedCBiasesAMoreTheStrongerTheLocalEdges)
{
  const double none = ErrorOfA(0), weak = ErrorOfA(0.4), strong = ErrorOfA(0.8);
  EXPECT_LT(none, 0.1);
  EXPECT_GT(weak, none);
  EXPECT_GT(strong, weak);
  // So the theorem is no guarantee for the C that least squares picks.
  EXPECT_GT(weak, 0.5);
}

} // namespace multiscale
