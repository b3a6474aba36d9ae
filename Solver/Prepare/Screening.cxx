// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Screening.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/SiteSeries.h"
#include "Solver/Statistics/Filtering.h"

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

/// Unlike MeanSquare it is NaN without values, so that a sparse series does not pass for smooth.
double MeanOfSquares(const Eigen::ArrayXf& values)
{
  return values.isNaN().select(0, values.square()).sum() / (!values.isNaN()).count();
}

constexpr float CopyTolerance = 1e-4F;

/// A few weighted sums of each series (a row), which its copies share and others hardly ever.
Eigen::MatrixXf Fingerprints(const Series& values)
{
  constexpr double goldenRatio = 1.6180339887498949;
  Eigen::MatrixXf weights = Eigen::MatrixXf::NullaryExpr(values.rows(), 4,
    [&](Index step, Index sum)
    {
      const double turns = step * goldenRatio * step * (sum + 1);
      return turns - std::rint(turns);
    });
  weights.colwise().normalize();
  Eigen::MatrixXf sums(values.cols(), weights.cols());
  ParallelFor(values.cols(),
    [&](Index column) { sums.row(column) = weights.transpose() * ZeroFilled(values.col(column)); });
  return sums;
}

/// For each site, the first one with the same fingerprint if that is an earlier one, else -1.
std::vector<int> LikelyOriginals(const Eigen::MatrixXf& prints)
{
  const auto sums = prints.col(0);
  std::vector<int> order(prints.rows());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return sums(a) < sums(b); });

  std::vector<int> originals(order.size(), -1);
  for (int site = 0; site < prints.rows(); ++site)
  {
    auto other = std::partition_point(
      order.begin(), order.end(), [&](int i) { return sums(i) < sums(site) - CopyTolerance; });
    for (;
         other != order.end() && sums(*other) <= sums(site) + CopyTolerance && originals[site] < 0;
         ++other)
    {
      if (*other < site && originals[*other] < 0 &&
        (prints.row(site) - prints.row(*other)).isZero(CopyTolerance))
      {
        originals[site] = *other;
      }
    }
  }
  return originals;
}

} // namespace

template <typename Archive>
void Fields(Archive& archive, SampleCount& count)
{
  archive(count.Values, count.Pairs);
}

std::vector<SampleCount> CountSamples(const Series& values, const Holdings& held)
{
  const Index steps = values.rows();
  return ForEachSite(held, values.cols(),
    [&](Index column) -> SampleCount
    {
      if (!std::isnan(values.col(column).sum()))
      {
        return { steps, steps - 1 };
      }
      const Eigen::Array<bool, Eigen::Dynamic, 1> present = !values.col(column).array().isNaN();
      return { present.count(), (present.head(steps - 1) && present.tail(steps - 1)).count() };
    });
}

std::vector<int> FindCopies(const Series& values, const Holdings& held)
{
  const std::vector<int> likely = LikelyOriginals(Join(held, Fingerprints(values)));
  const auto own = likely.begin() + held.First();
  std::vector<int> needed;
  std::copy_if(
    own, own + values.cols(), std::back_inserter(needed), [](int site) { return site >= 0; });
  SiteSeries series(values, held);
  series.Borrow(needed);

  const auto same = [](float a, float b)
  {
    return std::abs(a - b) <= CopyTolerance * (1 + std::abs(a)) || (std::isnan(a) && std::isnan(b));
  };
  return ForEachSite(held, values.cols(),
    [&](Index column)
    {
      const auto copy = values.col(column);
      const int other = own[column];
      return other >= 0 && std::equal(copy.begin(), copy.end(), series[other].begin(), same) ? other
                                                                                             : -1;
    });
}

bool IsFreeOfNoise(const Series& values, const Holdings& held)
{
  // Each differencing about triples the variance of noise, and shrinks that of a smooth curve.
  constexpr double rounding = 1e-11;
  int balance = 0;
  const Index stride = 1 + held.Total(values.cols()) / 8;
  for (Index column = (stride - held.First() % stride) % stride; column < values.cols();
       column += stride)
  {
    const Eigen::ArrayXf second = Differences(Differences(values.col(column)));
    balance +=
      MeanOfSquares(Differences(second)) < std::max(MeanOfSquares(second), rounding) ? 1 : -1;
  }
  return held.Sum(balance) > 0;
}

} // namespace multiscale
