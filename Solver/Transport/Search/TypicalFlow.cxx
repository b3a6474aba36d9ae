// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/TypicalFlow.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

float WeightedMedian(const Eigen::ArrayXf& values, const Eigen::ArrayXf& weights)
{
  std::vector<Index> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](Index a, Index b) { return values(a) < values(b); });
  float left = weights.sum() / 2;
  return values(*std::find_if(
    order.begin(), order.end() - 1, [&](Index i) { return (left -= weights(i)) <= 0; }));
}

} // namespace

TypicalFlow::TypicalFlow(const std::vector<TargetFit>& fits, const Points& positions)
{
  std::vector<Eigen::Array3f> readings;
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    for (const Link& link : fits[target].Links)
    {
      const double length = (positions.col(target) - positions.col(link.Source)).norm();
      if (length > 0)
      {
        readings.emplace_back() << KernelFeatures(link.Kernel) -
            std::log(length) * FeaturesPerLogLength(),
          std::pow(link.Evidence / (link.Evidence + 60), 2);
      }
    }
  }
  if (readings.empty())
  {
    return;
  }
  const Eigen::Map<const Eigen::Array3Xf> table(readings[0].data(), 3, readings.size());
  const Eigen::ArrayXf weights = table.row(2);
  for (const int feature : { 0, 1 })
  {
    const Eigen::ArrayXf values = table.row(feature);
    this->Mean(feature) = WeightedMedian(values, weights);
    const float deviation = 1.48F * WeightedMedian((values - this->Mean(feature)).abs(), weights);
    this->Variance(feature) = deviation * deviation + 0.05 * (1 + 5 / (weights.sum() + 1e-3F));
  }
  this->Trust = 0.98 * weights.sum() / (weights.sum() + 0.1);
}

Eigen::ArrayXf TypicalFlow::Shares(double length, const ShapeGrid& grid) const
{
  const Eigen::Array2f mean = this->Mean + std::log(length + 1e-30) * FeaturesPerLogLength();
  return grid.SharesNear(mean, this->Variance, this->Trust, grid.Area);
}

} // namespace multiscale
