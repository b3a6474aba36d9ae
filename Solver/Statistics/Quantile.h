// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace multiscale
{

/// The value nearest to the given share of the way through the sorted values, ignoring NaN.
/// Zero if there is none.
template <typename Values>
double Quantile(const Values& values, double share)
{
  std::vector<double> known;
  known.reserve(values.size());
  std::copy_if(values.begin(), values.end(), std::back_inserter(known),
    [](double value) { return !std::isnan(value); });
  if (known.empty())
  {
    return 0;
  }
  const auto nth = known.begin() + std::lround(share * (known.size() - 1));
  std::nth_element(known.begin(), nth, known.end());
  return *nth;
}

template <typename Values>
double Median(const Values& values)
{
  return Quantile(values, 0.5);
}

/// The standard deviation of normal values with the same median distance from their median.
template <typename Values>
double RobustDeviation(const Values& values)
{
  constexpr double NormalQuartile = 0.6745;
  const double centre = Median(values);
  std::vector<double> distances(values.size());
  std::transform(values.begin(), values.end(), distances.begin(),
    [&](double value) { return std::abs(value - centre); });
  return Median(distances) / NormalQuartile;
}

} // namespace multiscale
