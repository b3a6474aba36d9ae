// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Paths.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Parallel.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace multiscale
{
namespace
{

/// An arrival is real from this chi-square on.
constexpr double LeastEvidence = 12;

/// In a field, a release must bring this share of its concentration to the next well; or less, to
/// the well that gets most of it, or from the one that gives most.
constexpr double LeastGain = 0.07;
constexpr double LeastMainGain = 0.04;
constexpr int Neighbours = 24;

/// A station cannot pass on much more than it saw.
constexpr double MostGain = 3;

using Pairs = std::vector<std::pair<int, int>>;

bool IsReal(const Arrival* arrival)
{
  return arrival && arrival->Evidence > LeastEvidence;
}

double Distance(const Eigen::Vector3d& from, const Eigen::Vector3d& to)
{
  return (to - from).head<2>().norm();
}

/// When half of the tracer has come. Unlike the mean, it hardly depends on the tail.
double MedianTime(const Passage& way)
{
  constexpr double steps = 200;
  const double step = way.Mean() / steps;
  const Vector kernel = KernelOf(way.InStepsOf(step), 2 * steps) / way.Gain;
  double left = 0.5;
  Index lag = 0;
  for (; lag + 1 < kernel.size() && kernel(lag) < left; ++lag)
  {
    left -= kernel(lag);
  }
  return step * (lag - 0.5 + std::min(left / kernel(lag), 1.0));
}

/// What turns one arrival of a source into a later one: gains divide, and moments subtract.
Connection Onward(const Connection& early, const Connection& late)
{
  const auto between = [&](const Eigen::Array3d& a, const Eigen::Array3d& b)
  {
    const double delay =
      std::max(b(1) * late.Way.Mean() - a(1) * early.Way.Mean(), 0.01 * late.Way.Mean());
    const double lateVariance = std::pow(b(2) * late.Way.Spread(), 2);
    // A reach adds a fair part of its share of the dispersion, whatever errors make of the
    // difference.
    const double variance = std::max(lateVariance - std::pow(a(2) * early.Way.Spread(), 2),
      0.1 * lateVariance * delay / late.Way.Mean());
    return Eigen::Array3d(a(0) > 0 ? b(0) / a(0) : 0, delay, std::sqrt(variance));
  };
  const Eigen::Array3d estimate = between(Eigen::Array3d::Ones(), Eigen::Array3d::Ones());
  Connection onward{ { late.Way.Gain / early.Way.Gain, estimate(1), estimate(2) / estimate(1) },
    late.Ratios, std::min(early.Evidence, late.Evidence) };
  for (Index replicate = 0; replicate < late.Ratios.cols(); ++replicate)
  {
    onward.Ratios.col(replicate) = (between(early.Ratios.col(replicate).cast<double>(),
                                      late.Ratios.col(replicate).cast<double>()) /
      estimate)
                                     .cast<float>();
  }
  return onward;
}

/// Without a field: by the source that tells most about the pair.
Connection ByArrivals(const SourceModel& model, int from, int to)
{
  Connection best = model.Between(from, to);
  for (const Arrival& early : model.Arrivals[from])
  {
    const Arrival* late = model.Find(early.Source, to);
    if (late && std::min(early.Evidence, late->Evidence) > best.Evidence)
    {
      best = Onward(early, *late);
    }
  }
  return best;
}

/// Each site follows the one, of those that its source reached earlier, that is nearest in space
/// and in time.
Pairs AlongChannels(
  const SourceModel& model, const std::vector<int>& sites, const PairRule& allowed)
{
  Pairs pairs;
  for (int source = 0; source < static_cast<int>(model.Sources.size()); ++source)
  {
    const Source& origin = model.Sources[source];
    std::vector<std::tuple<double, int, double>> stations{ { 0, origin.Site,
      1e300 } }; // Time, site, gain.
    for (const int site : sites)
    {
      if (const Arrival* arrival = model.Find(source, site);
          IsReal(arrival) && origin.Known != Source::Kind::Named)
      {
        stations.emplace_back(MedianTime(arrival->Way), site, arrival->Way.Gain);
      }
    }
    std::sort(stations.begin() + 1, stations.end());
    for (auto late = stations.begin() + 1; late != stations.end(); ++late)
    {
      const auto [time, site, gain] = *late;
      // No reach is taken to be more than three times as fast as the straight line from the source.
      const double pace = time / (3 * Distance(origin.Place, model.Places.col(site)) + 1e-9);
      std::pair<double, int> best{ std::numeric_limits<double>::infinity(), -1 };
      for (auto early = stations.begin(); early != late; ++early)
      {
        const auto [earlyTime, other, earlyGain] = *early;
        const double distance = 1e-6 +
          Distance(
            other >= 0 ? model.Places.col(other).eval() : origin.Place, model.Places.col(site));
        if (gain < MostGain * earlyGain && (other < 0 || allowed(other, site)))
        {
          best = std::min(best, { distance * std::max(time - earlyTime, distance * pace), other });
        }
      }
      if (best.second >= 0)
      {
        pairs.emplace_back(best.second, site);
      }
    }
  }
  return pairs;
}

/// The field may put two wells on one streamline where what they measured does not. So its gain is
/// trusted as far as the first well's tracer is seen later at the second, diluted by up to a half.
double Continuity(const SourceModel& model, int from, int to)
{
  if (model.SourceAt(from) >= 0)
  {
    return 1;
  }
  double seen = 0, later = 0;
  for (const Arrival& early : model.Arrivals[from])
  {
    const Arrival* late = model.Find(early.Source, to);
    seen += early.Way.Gain;
    later += late && late->Way.Mean() > early.Way.Mean()
      ? std::min(2 * late->Way.Gain, early.Way.Gain)
      : 0;
  }
  constexpr double least = 0.3;
  return least + (1 - least) * later / (seen + 1e-300);
}

/// The pairs with a large gain, unless a detour over a third site has a larger one on both legs.
Pairs AlongStreamlines(const SourceModel& model, std::vector<int> sites, const PairRule& allowed)
{
  const auto unreached = [&](int site)
  {
    const std::vector<Arrival>& arrivals = model.Arrivals[site];
    return model.SourceAt(site) < 0 &&
      std::none_of(
        arrivals.begin(), arrivals.end(), [](const Arrival& arrival) { return IsReal(&arrival); });
  };
  sites.erase(std::remove_if(sites.begin(), sites.end(), unreached), sites.end());
  const auto neighbours = NearestNeighbours(model.Places(Eigen::all, sites), Neighbours);
  std::vector<std::map<int, double>> into(model.Arrivals.size());
  ParallelFor(sites.size(),
    [&](Index item)
    {
      std::map<int, double>& gains = into[sites[item]];
      for (const int other : neighbours[item])
      {
        gains[sites[other]] = 0;
      }
      for (const Arrival& arrival : model.Arrivals[sites[item]])
      {
        gains[model.Sources[arrival.Source].Site] = 0;
      }
      gains.erase(-1);
      for (auto& [from, gain] : gains)
      {
        gain = allowed(from, sites[item])
          ? model.Between(from, sites[item], false).Way.Gain * Continuity(model, from, sites[item])
          : 0;
      }
    });
  const auto gainOf = [&](int from, int to)
  {
    const auto found = into[to].find(from);
    return found == into[to].end() ? 0 : found->second;
  };
  Vector mostIn = Vector::Zero(into.size()), mostOut = mostIn;
  for (const int to : sites)
  {
    for (const auto& [from, gain] : into[to])
    {
      mostIn(to) = std::max(mostIn(to), gain);
      mostOut(from) = std::max(mostOut(from), gain);
    }
  }
  Pairs pairs;
  for (const int to : sites)
  {
    for (const auto& link : into[to])
    {
      // A source reaches far, and is joined only to the wells that no other passes its tracer on
      // to.
      const bool fromSource = model.SourceAt(link.first) >= 0;
      const double first = fromSource ? link.second / 2 : link.second;
      const double second = fromSource ? std::min(link.second, 2 * LeastGain) : link.second;
      const auto detour = [&](const std::pair<const int, double>& via)
      { return gainOf(link.first, via.first) > first && via.second > second; };
      const bool main = link.second == mostIn(to) || link.second == mostOut(link.first);
      if (link.second > std::max(main ? LeastMainGain : LeastGain, gainOf(to, link.first)) &&
        std::none_of(into[to].begin(), into[to].end(), detour))
      {
        pairs.emplace_back(link.first, to);
      }
    }
  }
  return pairs;
}

/// Keeps the reaches, in their order, that close no cycle with those kept before.
std::vector<Reach> WithoutCycles(std::vector<Reach> reaches, std::size_t sites)
{
  std::vector<std::vector<int>> onward(sites);
  std::vector<std::size_t> visited(sites, 0);
  std::vector<Reach> kept;
  std::size_t search = 0;
  for (Reach& reach : reaches)
  {
    std::vector<int> open{ reach.To };
    for (++search; !open.empty() && open.back() != reach.From;)
    {
      const int site = open.back();
      open.pop_back();
      if (std::exchange(visited[site], search) != search)
      {
        open.insert(open.end(), onward[site].begin(), onward[site].end());
      }
    }
    if (open.empty())
    {
      onward[reach.From].push_back(reach.To);
      kept.push_back(std::move(reach));
    }
  }
  return kept;
}

} // namespace

std::vector<Reach> TracePaths(const SourceModel& model, const std::vector<int>& sites,
  const PairRule& allowed, const Pairs& required)
{
  const bool inField = !model.Field.IsEmpty();
  Pairs pairs =
    inField ? AlongStreamlines(model, sites, allowed) : AlongChannels(model, sites, allowed);
  for (const int site : sites)
  {
    for (const Arrival& arrival : model.Arrivals[site])
    {
      const Source& source = model.Sources[arrival.Source];
      if (source.Known == Source::Kind::Named && IsReal(&arrival) && allowed(source.Site, site))
      {
        pairs.emplace_back(source.Site, site);
      }
    }
  }
  pairs.insert(pairs.end(), required.begin(), required.end());
  std::sort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());

  std::vector<Reach> reaches(pairs.size());
  ParallelFor(pairs.size(),
    [&](Index item)
    {
      const auto [from, to] = pairs[item];
      Reach& reach = reaches[item] = { from, to,
        inField ? model.Between(from, to) : ByArrivals(model, from, to) };
      const Eigen::ArrayXd ratios = reach.Passing.Ratios.row(0).cast<double>();
      const double least = inField ? std::min(LeastMainGain / 2 / reach.Passing.Way.Gain, 0.5) : 0;
      reach.Confidence = ratios.size() > 0 ? (ratios > least).cast<double>().mean() : Missing;
    });
  const auto rank = [&](const Reach& reach)
  {
    return std::pair(std::count(required.begin(), required.end(), std::pair(reach.From, reach.To)),
      reach.Passing.Way.Gain);
  };
  std::stable_sort(reaches.begin(), reaches.end(),
    [&](const Reach& a, const Reach& b) { return rank(a) > rank(b); });
  return WithoutCycles(std::move(reaches), model.Arrivals.size());
}

} // namespace multiscale
