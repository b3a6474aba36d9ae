// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Ladder.h"

#include "Solver/Evaluate/Spread.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr int MostRungs = 16;

/// Errors closer than this share count as equal.
constexpr double Resolution = 2e-6;

} // namespace

double RoundForSummary(double value)
{
  if (value <= 0)
  {
    return 0;
  }
  // Powers of ten from 1 up are exact, so the result is the number that its digits spell.
  const double places = 2 - std::floor(std::log10(value)), power = std::pow(10, std::abs(places));
  return places > 0 ? std::round(value * power) / power : std::round(value / power) * power;
}

double Climb(const Ladder& ladder, const std::function<Vector(double)>& foldErrors,
  const std::function<void()>& accept, Monitor& monitor, Summary& summary)
{
  const double start = RoundForSummary(std::clamp(ladder.Start, ladder.Lowest, ladder.Highest));
  double best = start, least = std::numeric_limits<double>::infinity();
  std::vector<ValidationPoint> curve;
  // A tie goes on too: a penalty that removes everything must fall far before anything changes.
  const auto isNoWorse = [&](double value)
  {
    monitor.Advance(1 - std::pow(0.75, curve.size()));
    if (monitor.ShouldFinish())
    {
      return false;
    }
    const Spread spread(foldErrors(value));
    if (spread.Count == 0)
    {
      return false;
    }
    curve.push_back(
      { ladder.Setting, value, spread.Mean, spread.Deviation / std::sqrt(spread.Count) });
    if (spread.Mean < least * (1 - Resolution))
    {
      least = spread.Mean;
      best = value;
      accept();
    }
    return spread.Mean <= least * (1 + Resolution);
  };

  isNoWorse(start);
  for (const double factor : { 1 / ladder.Ratio, ladder.Ratio })
  {
    double last = start;
    for (int rung = 1, ties = 0; rung <= MostRungs && ties < 2; ++rung)
    {
      const double value =
        RoundForSummary(std::clamp(start * std::pow(factor, rung), ladder.Lowest, ladder.Highest));
      // A bound may leave too small a step to tell anything.
      if (std::abs(value - last) <= 0.1 * last || !isNoWorse(value))
      {
        break;
      }
      ties = value == best ? 0 : ties + 1;
      last = value;
    }
    if (best != start)
    {
      break;
    }
  }
  std::sort(curve.begin(), curve.end(), [](auto& a, auto& b) { return a.Value < b.Value; });
  summary.Validation.insert(summary.Validation.end(), curve.begin(), curve.end());
  return best;
}

} // namespace multiscale
