// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/GroupLasso.h"

#include "Solver/Paper/ResidualSlopes.h"
#include "Testing/Solver/Hierarchy/Equation1.h"

#include <gtest/gtest.h>

namespace multiscale
{
namespace
{

constexpr int Sites = 6, Lags = 5;

std::vector<NodePair> AllPairs()
{
  std::vector<NodePair> pairs;
  for (int first = 0; first < Sites; ++first)
  {
    for (int second = first; second < Sites; ++second)
    {
      pairs.push_back({ first, second });
    }
  }
  return pairs;
}

/// The sites at the lags `first` to `last`, on the given rows.
Matrix Design(const Series& values, const Stretches& rows, int first, int last)
{
  const int lags = last - first + 1;
  Matrix design(CountRows(rows), Sites * lags);
  Index next = 0;
  for (const Stretch stretch : rows)
  {
    for (int row = stretch.Begin; row < stretch.End; ++row)
    {
      design.row(next++) = values.middleRows(row - last, lags)
                             .colwise()
                             .reverse()
                             .reshaped()
                             .transpose()
                             .cast<double>();
    }
  }
  return design;
}

} // namespace

TEST(LagStatistics, EqualThoseOfTheDesignMatrixOutsideAFold)
{
  const Series values = Draw(ComponentChain(2, 3), 200, 1);
  const std::vector<NodePair> pairs = AllPairs();
  const LagStatistics statistics =
    LagStatistics(values, pairs, Lags, { { 5, 60 }, { 90, 200 } }).Outside({ 50, 120 });
  const Stretches rows{ { 5, 50 }, { 120, 200 } };
  const Matrix design = Design(values, rows, 1, Lags);
  const Matrix gram = design.transpose() * design / 125;
  const Matrix slopes = design.transpose() * Design(values, rows, 0, 0) / 125;
  RandomEngine engine = RandomStream(1);
  const Matrix kernels = Noise(Lags, Sites, engine);
  const std::vector<int> all{ 0, 1, 2, 3, 4, 5 };
  ResidualSlopes residual(statistics, 2, all, 3 * kernels);
  Matrix pulls(Lags, Sites);
  for (const int site : all)
  {
    residual.SetKernel(site, kernels.col(site));
  }
  for (const int site : all)
  {
    pulls.col(site) = residual.On(site).cast<double>();
    EXPECT_EQ(residual.OnSource(site), residual.On(site));
  }
  EXPECT_LT((pulls.reshaped() - slopes.col(2) + gram * Vector(kernels.reshaped())).norm(), 1e-3);
  Eigen::MatrixXf block(Lags, Lags);
  for (int a = 0; a < Sites; ++a)
  {
    for (int b = 0; b < Sites; ++b)
    {
      statistics.Gram(a, b, block);
      ASSERT_LT((block.cast<double>() - gram.block(a * Lags, b * Lags, Lags, Lags)).norm(), 1e-4);
      ASSERT_LT(
        (statistics.Slope(a, b).cast<double>() - slopes.col(a).segment(b * Lags, Lags)).norm(),
        1e-4);
    }
  }
}

TEST(GroupLasso, MeetsItsOptimalityConditionsAlongAPath)
{
  const Series values = Draw(ComponentChain(2, 3), 300, 2);
  const std::vector<NodePair> pairs = AllPairs();
  const Stretches rows{ { Lags, 300 } };
  const GroupLasso lasso({ values, pairs, Lags, rows }, Sites);
  const Matrix design = Design(values, rows, 1, Lags);
  const Vector target = Design(values, rows, 0, 0).col(4);
  Monitor monitor;
  SiteKernels fit;
  for (const double penalty : { 10.0, 0.3, 0.03, 0.0, 0.1 })
  {
    fit = lasso.Solve(4, { 0, 1, 2, 3, 4, 5 }, penalty, { 1e-4 }, fit, monitor);
    EXPECT_TRUE(fit.Converged);
    Matrix kernels = Matrix::Zero(Lags, Sites);
    kernels(Eigen::all, fit.Sources) = fit.Kernels;
    const Vector pulls = design.transpose() * (target - design * Vector(kernels.reshaped())) / 295;
    for (int source = 0; source < Sites; ++source)
    {
      const Vector kernel = kernels.col(source), pull = pulls.segment(source * Lags, Lags);
      EXPECT_LT(
        kernel.isZero(0) ? pull.norm() - penalty : (pull - penalty * kernel.normalized()).norm(),
        1e-4);
    }
  }
}

} // namespace multiscale
