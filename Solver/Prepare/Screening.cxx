// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Screening.h"

#include "Solver/Core/Parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

Eigen::ArrayXf Differences(const Eigen::ArrayXf& values)
{
  return values.tail(values.size() - 1) - values.head(values.size() - 1);
}

double MeanSquare(const Eigen::ArrayXf& values)
{
  return values.isNaN().select(0, values.square()).sum() / (!values.isNaN()).count();
}

} // namespace

std::vector<Coverage> MeasureCoverage(const Series& values)
{
  const Index steps = values.rows();
  std::vector<Coverage> coverage(values.cols(), { steps, steps - 1 });
  ParallelFor(values.cols(),
    [&](Index site)
    {
      if (std::isnan(values.col(site).sum()))
      {
        const Eigen::Array<bool, Eigen::Dynamic, 1> present = !values.col(site).array().isNaN();
        coverage[site] = { present.count(),
          (present.head(steps - 1) && present.tail(steps - 1)).count() };
      }
    });
  return coverage;
}

std::vector<int> FindCopies(const Series& values)
{
  // Copies have the same weighted sum, so only neighbours in its order need comparing.
  constexpr float tolerance = 1e-4F;
  constexpr double goldenRatio = 1.6180339887498949;
  const Eigen::VectorXf weights = Eigen::VectorXf::NullaryExpr(values.rows(),
    [&](Index step)
    {
      const double turns = step * goldenRatio * step;
      return turns - std::rint(turns);
    }).normalized();
  std::vector<float> sums(values.cols());
  ParallelFor(values.cols(),
    [&](Index site)
    {
      const auto column = values.col(site);
      const float sum = column.dot(weights);
      sums[site] = std::isnan(sum) ? column.array().isNaN().select(0, column).dot(weights) : sum;
    });
  std::vector<int> order(values.cols());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return sums[a] < sums[b]; });

  const auto same = [](float a, float b)
  { return std::abs(a - b) <= tolerance * (1 + std::abs(a)) || (std::isnan(a) && std::isnan(b)); };
  std::vector<int> originals(values.cols(), -1);
  for (int site = 0; site < values.cols(); ++site)
  {
    const auto column = values.col(site);
    auto other = std::partition_point(
      order.begin(), order.end(), [&](int i) { return sums[i] < sums[site] - tolerance; });
    for (; other != order.end() && sums[*other] <= sums[site] + tolerance && originals[site] < 0;
         ++other)
    {
      if (*other < site && originals[*other] < 0 &&
        std::equal(column.begin(), column.end(), values.col(*other).begin(), same))
      {
        originals[site] = *other;
      }
    }
  }
  return originals;
}

bool IsFreeOfNoise(const Series& values)
{
  // Each differencing about triples the variance of noise, and shrinks that of a smooth curve.
  constexpr double rounding = 1e-11;
  int balance = 0;
  for (Index site = 0; site < values.cols(); site += 1 + values.cols() / 8)
  {
    const Eigen::ArrayXf second = Differences(Differences(values.col(site)));
    balance += MeanSquare(Differences(second)) < std::max(MeanSquare(second), rounding) ? 1 : -1;
  }
  return balance > 0;
}

} // namespace multiscale
