// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/TimeGrid.h"

#include "Solver/Core/Error.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>

namespace multiscale
{
namespace
{

Index CountOnGrid(const std::vector<double>& times, const TimeGrid& grid)
{
  return std::count_if(times.begin(), times.end(),
    [&](double time) { return std::abs(grid.Offset(time)) <= TimeGrid::Tolerance; });
}

} // namespace

bool TimeGrid::Holds(const std::vector<double>& times) const
{
  double previous = -1;
  for (const double time : times)
  {
    const double cell = this->Cell(time);
    if (!(cell > previous && cell < this->Count && std::abs(this->Offset(time)) <= Tolerance))
    {
      return false;
    }
    previous = cell;
  }
  return true;
}

double RoundStep(double step, double slack, TimeScale scale)
{
  if (scale == TimeScale::Seconds)
  {
    for (const double unit : { 86400, 3600, 60, 1 })
    {
      const double rounded = std::round(step / unit) * unit;
      if (rounded > 0 && std::abs(rounded - step) <= slack)
      {
        return rounded;
      }
    }
  }
  for (int digits = 0; digits < 12; ++digits)
  {
    const double exponent = digits - std::floor(std::log10(step));
    const double power = std::pow(10, std::abs(exponent));
    const double rounded =
      exponent > 0 ? std::round(step * power) / power : std::round(step / power) * power;
    if (std::abs(rounded - step) <= slack)
    {
      return rounded;
    }
  }
  return step;
}

double UsualStep(const std::vector<double>& times, TimeScale scale)
{
  if (times.size() < 2)
  {
    return 0;
  }
  std::vector<double> gaps(times.size() - 1);
  std::transform(times.begin() + 1, times.end(), times.begin(), gaps.begin(), std::minus<>());
  // Where most samples are missing the median spans several steps, but the short gaps agree.
  const double lowerQuartile = Quantile(gaps, 0.25);
  const bool shortGapsAgree = gaps.size() >= 8 && Quantile(gaps, 0.05) > 0.95 * lowerQuartile;
  const double typical = shortGapsAgree ? lowerQuartile : Quantile(gaps, 0.499);

  // The mean, unlike the median, does not drift away from months or from a clock with jitter.
  double sum = 0;
  double jitter = 0;
  Index count = 0;
  Index nearMisses = 0; // Jitter cancels in the sum, except where it pushed a gap out of it.
  for (const double gap : gaps)
  {
    if (std::abs(gap - typical) < 0.5 * typical)
    {
      sum += gap;
      jitter = std::max(jitter, std::abs(gap - typical));
      ++count;
    }
    else if (std::abs(gap - typical) < 0.75 * typical)
    {
      ++nearMisses;
    }
  }
  const double doubt = jitter * (1 + 3 * std::sqrt(nearMisses));
  return count == 0 ? 0 : RoundStep(sum / count, doubt / count + 1e-12 * typical, scale);
}

std::vector<double> RemoveStrayTimes(std::vector<double>& times, double leastGap)
{
  constexpr std::size_t enoughToJudge = 5;
  if (times.size() < enoughToJudge)
  {
    return {};
  }
  const std::size_t few = std::max<std::size_t>(1, times.size() / 50);
  auto first = times.begin() + few;
  auto last = times.end() - few;
  const double far = std::max(5 * (last[-1] - *first), leastGap);
  while (first != times.begin() && *first - first[-1] <= far)
  {
    --first;
  }
  while (last != times.end() && *last - last[-1] <= far)
  {
    ++last;
  }
  std::vector<double> strays(times.begin(), first);
  strays.insert(strays.end(), last, times.end());
  times = std::vector<double>(first, last);
  return strays;
}

TimeGrid CoveringGrid(const std::vector<double>& times, double step, Index sites)
{
  // The first time may be an odd one, such as the moment at which a logger was started.
  TimeGrid grid{ times.front(), step };
  double best = 1.5 * CountOnGrid(times, grid);
  for (std::size_t fifth = 1; fifth < 5 && best < times.size(); ++fifth)
  {
    TimeGrid other{ times[times.size() * fifth / 5], step };
    other.Start += other.Cell(times.front()) * step;
    if (const Index count = CountOnGrid(times, other); count > best)
    {
      best = count;
      grid = other;
    }
  }
  const double count = grid.Cell(times.back()) + 1;
  if (count > 1000.0 * times.size() && count * sites > 1e6)
  {
    throw Error("The ", times.size(), " times of the record would need a grid of ", count,
      " steps, nearly all empty. Look for a mistyped time, or set a longer TimeStep.");
  }
  RequireRoom(count, sites);
  grid.Count = std::max<Index>(1, count);
  return grid;
}

Vector Resample(const Samples& samples, const TimeGrid& grid)
{
  const auto& [times, values] = samples;
  Vector result = Vector::Constant(grid.Count, Missing);
  for (std::size_t first = 0, last = 0; first < times.size(); first = last)
  {
    const double cell = grid.Cell(times[first]);
    double sum = values[last++];
    while (last < times.size() && grid.Cell(times[last]) == cell)
    {
      sum += values[last++];
    }
    const auto interpolate = [&](double at, std::size_t next)
    {
      if (at >= 0 && at < grid.Count && next > 0 && next < samples.Times.size())
      {
        const double begin = samples.Times[next - 1];
        const double length = samples.Times[next] - begin;
        const double share = (grid.Time(at) - begin) / length;
        if (length <= 1.5 * grid.Step && share >= 0)
        {
          result[static_cast<Index>(at)] =
            (1 - share) * samples.Values[next - 1] + share * samples.Values[next];
        }
      }
    };
    if (first > 0 && grid.Cell(times[first - 1]) < cell - 1)
    {
      interpolate(cell - 1, first);
    }
    if (cell >= 0 && cell < grid.Count)
    {
      result[static_cast<Index>(cell)] = sum / (last - first);
    }
    const double offset = grid.Offset(times[first]);
    if (last == first + 1 && std::abs(offset) > TimeGrid::Tolerance)
    {
      interpolate(cell, offset > 0 ? first : last);
    }
  }
  return result;
}

} // namespace multiscale
