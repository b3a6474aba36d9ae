// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Spikes.h"

#include "Solver/Core/Neighbours.h"
#include "Solver/Core/Parallel.h"
#include "Solver/Prepare/Thinned.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>
#include <array>

namespace multiscale
{
namespace
{

using Column = Eigen::Ref<const Eigen::VectorXf>;
using Steps = std::vector<Index>;

/// A spike stands this many deviations of the site's changes away from both its neighbours.
constexpr double LeastHeight = 5;

/// A next value that keeps this part of the height is a tail.
constexpr double LeastTail = 0.02;

constexpr int NearbySites = 8;
constexpr Index LongestEcho = 25;

/// The deviation of normal noise with these sizes, whatever the largest tenth of them are.
double RobustDeviation(const Eigen::ArrayXf& sizes)
{
  constexpr double normalQuantile = 1.645;
  return Quantile(Thinned(sizes), 0.9) / normalQuantile;
}

/// How far a site must move for it to be an event, whether it is mostly noise or mostly calm.
double EventLevel(const Eigen::ArrayXf& values)
{
  constexpr double normalMedian = 0.6745;
  const Eigen::ArrayXd sizes = (values.cast<double>() - Median(Thinned(values))).abs();
  return std::max(6 * Median(Thinned(sizes)) / normalMedian, 2 * std::sqrt(sizes.square().mean()));
}

/// The values that are there, and their steps.
struct Present
{
  explicit Present(const Column& column)
    : Values(column)
  {
    if (std::isnan(column.sum()))
    {
      for (Index step = 0; step < column.size(); ++step)
      {
        if (!std::isnan(column[step]))
        {
          this->Where.push_back(step);
        }
      }
      this->Values = column(this->Where);
    }
  }

  Index Step(Index i) const { return this->Where.empty() ? i : this->Where[i]; }

  /// The values to either side or, beside a long gap or an end, two on the other side.
  std::array<float, 2> Neighbours(Index i) const
  {
    constexpr Index reach = 5;
    const Index last = this->Values.size() - 1;
    const bool before = i > 0 && (i >= last - 1 || this->Step(i) - this->Step(i - 1) <= reach);
    const bool after = i < last && (i <= 1 || this->Step(i + 1) - this->Step(i) <= reach);
    return { this->Values[before || !after ? i - 1 : i + 2],
      this->Values[after || (!before && i < last) ? i + 1 : i - 2] };
  }

  Eigen::ArrayXf Values;
  Steps Where; ///< Empty if none is missing.
};

/// The steps whose values look like spikes from this site alone.
Steps FindSuspects(const Column& column)
{
  const Present present(column);
  const Index count = present.Values.size();
  if (count < 8)
  {
    return {};
  }
  Eigen::ArrayXf jumps = (present.Values.tail(count - 1) - present.Values.head(count - 1)).abs();
  double noise = RobustDeviation(jumps);
  noise = noise > 0 ? noise : (jumps > 0).select(jumps, 1).minCoeff(); // The gauge's last digit.
  if (jumps.maxCoeff() <= LeastHeight * noise)
  {
    return {};
  }

  std::vector<std::pair<Index, double>> lone;
  for (Index i = 0; i < count; ++i)
  {
    if (jumps[std::min(i, count - 2)] > LeastHeight * noise ||
      (i > 0 && jumps[i - 1] > LeastHeight * noise))
    {
      const auto [one, other] = present.Neighbours(i);
      const double height = std::max(
        present.Values[i] - std::max(one, other), std::min(one, other) - present.Values[i]);
      if (height > LeastHeight * noise &&
        std::abs(one - other) < std::max(5 * noise, LeastTail * height))
      {
        lone.emplace_back(i, height);
      }
    }
  }
  for (const auto& [i, height] : lone)
  {
    jumps[std::min(i, count - 2)] = jumps[std::max<Index>(i - 1, 0)] = 0;
  }
  // The fifth largest, so that one shift of the level or one longer fault shields no spike.
  std::array<float, 5> largest{};
  std::partial_sort_copy(jumps.begin(), lone.empty() ? jumps.begin() : jumps.end(), largest.begin(),
    largest.end(), std::greater<>());
  Steps suspects;
  for (const auto& [i, height] : lone)
  {
    if (height > 1.5 * largest.back())
    {
      suspects.push_back(present.Step(i));
    }
  }
  return suspects;
}

/// Whether another site is far from its level at one lag before or after most of the steps.
bool Echoes(const Column& other, const Steps& itsSuspects, const Steps& steps)
{
  Eigen::VectorXf calm = other;
  calm(itsSuspects).setConstant(Missing);
  const Eigen::ArrayXf present = Present(calm).Values;
  if (present.size() == 0)
  {
    return false;
  }
  const double level = EventLevel(present);

  // One or two spikes may lie near those of the other site by chance.
  const Column values = steps.size() > 2 ? other : Column(calm);
  for (Index lag = -LongestEcho; lag <= LongestEcho; ++lag)
  {
    const std::size_t hits = std::count_if(steps.begin(), steps.end(),
      [&](Index step)
      {
        const Index later = step + lag;
        return later >= 0 && later < values.size() &&
          std::abs(values[later] - values[step]) > level && std::isfinite(calm[step]);
      });
    if (2 * hits > steps.size())
    {
      return true;
    }
  }
  return false;
}

} // namespace

std::vector<Index> RemoveSpikes(Series& values, const Points& positions)
{
  const Index sites = values.cols();
  std::vector<Steps> suspects(sites);
  std::vector<Index> counts(sites);
  ParallelFor(sites, [&](Index site) { suspects[site] = FindSuspects(values.col(site)); });
  if (std::all_of(
        suspects.begin(), suspects.end(), [](const Steps& steps) { return steps.empty(); }))
  {
    return counts;
  }
  const auto nearby = NearestNeighbours(positions, NearbySites);
  ParallelFor(sites,
    [&](Index site)
    {
      const auto echoes = [&](int other)
      { return Echoes(values.col(other), suspects[other], suspects[site]); };
      if (!suspects[site].empty() && std::none_of(nearby[site].begin(), nearby[site].end(), echoes))
      {
        counts[site] = suspects[site].size();
      }
    });
  for (Index site = 0; site < sites; ++site)
  {
    if (counts[site] > 0)
    {
      values.col(site)(suspects[site]).setConstant(Missing);
    }
  }
  return counts;
}

} // namespace multiscale
