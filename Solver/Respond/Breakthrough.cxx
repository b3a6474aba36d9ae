// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/Breakthrough.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

Breakthrough DescribeCurve(const Eigen::Ref<const Vector>& curve, double timeStep, double limit)
{
  constexpr double arrivalShare = 0.05;
  Breakthrough result;
  const double area = curve.lpNorm<1>();
  if (area == 0)
  {
    return result;
  }
  const auto timeOf = [&](auto step)
  { return static_cast<double>(step - curve.begin()) * timeStep; };
  const auto peak = std::max_element(curve.begin(), curve.end());
  result.Peak = *peak;
  result.PeakTime = timeOf(peak);
  result.Exposure = curve.sum() * timeStep;

  double passed = 0;
  result.ArrivalTime = timeOf(std::find_if(curve.begin(), curve.end(),
    [&](double value) { return (passed += std::abs(value)) >= arrivalShare * area; }));

  const auto exceeds = [&](double value) { return value > limit; };
  if (result.Peak > limit)
  {
    result.LimitTime = timeOf(std::find_if(curve.begin(), curve.end(), exceeds));
    result.TimeAboveLimit = std::count_if(curve.begin(), curve.end(), exceeds) * timeStep;
  }
  return result;
}

} // namespace multiscale
