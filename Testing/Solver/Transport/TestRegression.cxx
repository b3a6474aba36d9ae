// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/Worlds.h"

#include "Solver/Kernels/PartialRegression.h"
#include "Solver/Kernels/StationaryRegression.h"
#include "Solver/Transport/Search/KernelSearch.h"
#include "Solver/Transport/Search/SiteStatistics.h"
#include "Testing/Solver/Transport/WeightedRegression.h"

#include <Eigen/Cholesky>
#include <gtest/gtest.h>

namespace multiscale
{

using namespace worlds;

/// Sites 0 to 2 are the candidates of site 3. The reference is always a dense design matrix.
class Regressions : public testing::Test
{
protected:
  static constexpr Index Steps = 700;

  Regressions()
  {
    this->Values.col(3) = Noise(Steps, 1, 2) +
      Through(InverseGaussian(0.9, 4, 1), this->Values.col(0)) +
      Through(InverseGaussian(0.9, 7, 2), this->Values.col(2));
    this->Values.bottomRows(30).setZero(); // So that no lag runs off the end.
  }

  Vector Regressor(int site, const Signal& kernel, const Signal& taps = Signal::Ones(1)) const
  {
    return Through(taps.cast<double>(), Through(kernel.cast<double>(), this->Values.col(site)));
  }

  WeightedRegression Weighted() const
  {
    const Series values = this->Values.cast<float>();
    return { values.col(3), this->Weights.cast<float>(), values.leftCols(3), this->Grid, Steps };
  }

  /// Checks all products of `regression` against those of `regressor(candidate, kernel)`.
  template <typename Regressor>
  void ExpectProducts(
    const Regression& regression, const Vector& target, const Regressor& regressor) const
  {
    const Signal kernel = this->Grid.Kernels.row(9), lagThree = Signal::Unit(kernel.size(), 3);
    const int count = regression.Match.cols();
    EXPECT_NEAR(regression.Total, target.squaredNorm(), 1e-3);
    for (int a = 0; a < count; ++a)
    {
      EXPECT_NEAR(regression.Match(3, a), target.dot(regressor(a, lagThree)), 1e-3);
      EXPECT_NEAR(regression.Norms(9, a), regressor(a, kernel).squaredNorm(), 1e-3);
      const Eigen::MatrixXf overlap = regression.Overlap(a, kernel, 0, count);
      for (int b = 0; b < count; ++b)
      {
        EXPECT_NEAR(overlap(3, b), regressor(a, kernel).dot(regressor(b, lagThree)), 1e-3);
      }
    }
  }

  Matrix Values = Chain({ 3, PureDelay(0.5, 1) }, Steps, 1);
  Vector Weights = Vector::LinSpaced(Steps, 1, 3) / (2 * Steps);
  ShapeGrid Grid{ 15, false };
};

TEST_F(Regressions, FromCovariances)
{
  const Series values = this->Values.cast<float>();
  SiteStatistics statistics(values, {}, 0, this->Grid.Lags + NoiseOrder);
  Monitor monitor;
  statistics.Hold({ 0, 1, 2, 3 }, monitor);
  statistics.Require({ { 0, 1, 2, 3 } }, monitor);
  const Signal taps = Signal::LinSpaced(3, 1, -0.6);
  StationaryRegression regression(statistics.Covariances(), this->Grid, { 0, 1, 2 }, taps, Steps);
  regression.AimAtSeries(3);
  const auto regressor = [&](int site, const Signal& kernel) -> Vector
  { return this->Regressor(site, kernel, taps) / std::sqrt(Steps); };
  this->ExpectProducts(regression, regressor(3, Signal::Ones(1)), regressor);
}

TEST_F(Regressions, WithWeightsAndWithANuisanceProjectedOut)
{
  const auto weighted = [&](int site, const Signal& kernel) -> Vector
  { return this->Regressor(site, kernel).cwiseProduct(this->Weights.cwiseSqrt()); };
  const WeightedRegression whole = this->Weighted();
  this->ExpectProducts(whole, weighted(3, Signal::Ones(1)), weighted);

  const Signal kernel = this->Grid.Kernel({ 7, 0.3 });
  const Vector nuisance = weighted(2, kernel).normalized();
  const auto projected = [&](int site, const Signal& taps) -> Vector
  { return weighted(site, taps) - nuisance * nuisance.dot(weighted(site, taps)); };
  this->ExpectProducts(
    PartialRegression(whole, this->Grid, 1, kernel), projected(3, Signal::Ones(1)), projected);
}

TEST_F(Regressions, TheSearchEndsAtTheLeastSquaresGainsOfItsKernels)
{
  TargetFit fit;
  fit.Candidates = { 0, 1, 2 };
  const LinkPrior prior{ (this->Grid.Area.log() - 2).replicate(1, 3), Eigen::ArrayXf::Ones(3) };
  SearchKernels(this->Weighted(), this->Grid, prior, fit);
  ASSERT_TRUE(fit.Links.size() == 2 && fit.LinkFrom(0) && fit.LinkFrom(2));

  Matrix design(Steps, 2);
  design << this->Regressor(fit.Links[0].Source, fit.Links[0].Kernel),
    this->Regressor(fit.Links[1].Source, fit.Links[1].Kernel);
  const Matrix weighted = this->Weights.asDiagonal() * design;
  const Matrix gram = weighted.transpose().lazyProduct(design);
  const Vector gains = gram.llt().solve(weighted.transpose().lazyProduct(this->Values.col(3)));
  EXPECT_NEAR(fit.Links[0].Gain, gains(0), 0.01);
  EXPECT_NEAR(fit.Links[1].Gain, gains(1), 0.01);
}

} // namespace multiscale
