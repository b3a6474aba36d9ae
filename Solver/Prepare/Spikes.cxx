// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Spikes.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/SiteSeries.h"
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

Eigen::ArrayXf Jumps(const Eigen::ArrayXf& values)
{
  return (values.tail(values.size() - 1) - values.head(values.size() - 1)).abs();
}

/// The deviation of normal noise with these sizes, whatever the largest tenth of them are.
double TailDeviation(const Eigen::ArrayXf& sizes)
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

/// A value far from two neighbours that agree.
struct Suspect
{
  Index Step;
  double Height; ///< Over the nearer neighbour; negative for a dip.
  double Tail;   ///< By how much the later neighbour is higher.
  float Level;   ///< The neighbours' mean.
};

using Suspects = std::vector<Suspect>;

struct Inspection
{
  Suspects Found;
  bool OtherwiseFlat = false; ///< Apart from these, the site shows nothing but noise.
};

template <typename Archive>
void Fields(Archive& archive, Suspect& suspect)
{
  archive(suspect.Step, suspect.Height, suspect.Tail, suspect.Level);
}

template <typename Archive>
void Fields(Archive& archive, Inspection& inspection)
{
  archive(inspection.Found, inspection.OtherwiseFlat);
}

/// The steps of the result count the values that are there.
Suspects FindLoneValues(const Present& present, const Eigen::ArrayXf& jumps, double noise)
{
  Suspects lone;
  const double least = LeastHeight * noise;
  for (Index i = 0; i <= jumps.size(); ++i)
  {
    if ((i < jumps.size() && jumps[i] > least) || (i > 0 && jumps[i - 1] > least))
    {
      const auto [before, after] = present.Neighbours(i);
      const double height = present.Values[i] -
        std::clamp(present.Values[i], std::min(before, after), std::max(before, after));
      const bool followsOne = !lone.empty() && lone.back().Step == i - 1; // The dip between two.
      // A slope against the spike cannot be its tail.
      const double slope = (after - before) * height > 0 ? LeastTail : 0.25;
      if (std::abs(height) > least && !followsOne &&
        std::abs(after - before) < std::max(least, slope * std::abs(height)))
      {
        lone.push_back({ i, height, after - before, (before + after) / 2 });
      }
    }
  }
  return lone;
}

Inspection Inspect(const Column& column)
{
  Present present(column);
  const Index count = present.Values.size();
  if (count < 8)
  {
    return {};
  }
  Eigen::ArrayXf jumps = Jumps(present.Values);
  double noise = TailDeviation(jumps);
  noise = noise > 0 ? noise : (jumps > 0).select(jumps, 1).minCoeff(); // The gauge's last digit.
  const Suspects lone =
    jumps.maxCoeff() > LeastHeight * noise ? FindLoneValues(present, jumps, noise) : Suspects();
  if (lone.empty())
  {
    return {};
  }
  for (const Suspect& suspect : lone)
  {
    present.Values[suspect.Step] = suspect.Level;
  }
  // The fifth largest, so that one shift of the level or one longer fault shields no spike.
  jumps = Jumps(present.Values);
  std::nth_element(jumps.begin(), jumps.end() - 5, jumps.end());
  Inspection result;
  for (Suspect suspect : lone)
  {
    if (std::abs(suspect.Height) > 1.5 * jumps.end()[-5])
    {
      suspect.Step = present.Step(suspect.Step);
      result.Found.push_back(suspect);
    }
  }
  result.OtherwiseFlat =
    present.Values.maxCoeff() - present.Values.minCoeff() < 2 * LeastHeight * noise;
  return result;
}

/// Whether tails that are each lost in the noise stand out on average.
bool LeaveTails(const Suspects& suspects)
{
  const Index count = suspects.size();
  const Eigen::ArrayXd tails = Eigen::ArrayXd::NullaryExpr(
    count, [&](Index i) { return suspects[i].Height > 0 ? suspects[i].Tail : -suspects[i].Tail; });
  return count >= 6 &&
    tails.mean() > 3 * std::sqrt((tails - tails.mean()).square().sum() / count / (count - 1));
}

/// Whether another site has an event at one lag from most of the suspects.
bool Echoes(const Column& other, const Suspects& itsOwn, const Inspection& site)
{
  Eigen::VectorXf calm = other;
  for (const Suspect& suspect : itsOwn)
  {
    calm[suspect.Step] = Missing;
  }
  const Eigen::ArrayXf present = Present(calm).Values;
  const double level = present.size() > 0 ? EventLevel(present) : Missing;

  // A few spikes may lie near anything by chance. They can only be the source of a later rise, and
  // only at a site that has nothing else to tell.
  const bool few = site.Found.size() < 4;
  const Column values = few ? Column(calm) : other;
  const double needed = (site.OtherwiseFlat ? 0.5 : 0.75) * site.Found.size();
  for (Index lag = few ? 1 : -LongestEcho; lag <= LongestEcho && (site.OtherwiseFlat || !few);
       ++lag)
  {
    const auto answers = [&](const Suspect& suspect)
    {
      const Index later = suspect.Step + lag;
      return later >= 0 && later < values.size() &&
        (values[later] - calm[suspect.Step]) * (suspect.Height > 0 ? 1 : -1) > level;
    };
    if (std::count_if(site.Found.begin(), site.Found.end(), answers) > needed)
    {
      return true;
    }
  }
  return false;
}

/// Evidence that a site's suspects are real does not extend to those unlike the rest.
Suspects Untypical(const Suspects& suspects)
{
  std::vector<double> heights(suspects.size());
  std::transform(
    suspects.begin(), suspects.end(), heights.begin(), [](const Suspect& s) { return s.Height; });
  const double typical = Median(heights);
  Suspects others;
  std::copy_if(suspects.begin(), suspects.end(), std::back_inserter(others),
    [&](const Suspect& s) { return s.Height / typical < 0 || s.Height / typical > 10; });
  return others;
}

} // namespace

std::vector<Index> RemoveSpikes(Series& values, const Points& positions, const Holdings& held)
{
  const Index count = values.cols(), first = held.First();
  const std::vector<Inspection> sites =
    ForEachSite(held, count, [&](Index i) { return Inspect(values.col(i)); });
  if (std::all_of(
        sites.begin(), sites.end(), [](const Inspection& site) { return site.Found.empty(); }))
  {
    return std::vector<Index>(sites.size());
  }
  const auto nearby = NearestNeighbours(positions, NearbySites);
  std::vector<std::vector<int>> witnesses(count);
  for (Index i = 0; i < count; ++i)
  {
    witnesses[i] = sites[first + i].Found.empty() ? std::vector<int>() : nearby[first + i];
  }
  SiteSeries series(values, held);
  series.Borrow(Distinct(witnesses));

  std::vector<Suspects> spikes(count);
  ParallelFor(count,
    [&](Index i)
    {
      const Inspection& site = sites[first + i];
      const auto echoes = [&](int other)
      { return Echoes(series[other], sites[other].Found, site); };
      const bool real = !site.Found.empty() &&
        (LeaveTails(site.Found) || std::any_of(witnesses[i].begin(), witnesses[i].end(), echoes));
      spikes[i] = real ? Untypical(site.Found) : site.Found;
    });
  return ForEachSite(held, count,
    [&](Index i) -> Index
    {
      for (const Suspect& spike : spikes[i])
      {
        values(spike.Step, i) = spike.Level;
      }
      return spikes[i].size();
    });
}

} // namespace multiscale
