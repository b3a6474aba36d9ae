// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Find/NeighbourLinks.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr int Neighbours = 8;
constexpr std::size_t MostParents = 3;

/// Mixing makes no new maximum. The margin is for a well at the edge of a plume.
constexpr double MostGain = 1.5;

/// In an aquifer, a well that does not lie downstream of another gets at most this gain from it.
constexpr double MostGainAcross = 0.3;
constexpr double LeastCosineDownstream = 0.5;

/// A curve under this share of the strongest is the fringe of a plume, whatever its shape.
constexpr double FaintestSource = 0.03;

/// An aquifer smooths quick changes away, so a well that has this share of them from nowhere else
/// has an input, even if that is a small share of its curve. Along a channel a logger's faults look
/// alike.
constexpr double QuickShare = 0.5;
constexpr double LeastOwnShare = 0.05;

/// An aquifer smooths what it carries. Without this, one release would explain any later one.
constexpr double LeastWidthInAquifer = 0.12;

/// By how many steps the second curve's changes trail the first's. Zero if they match at no lag.
Index LagOfFronts(const Observations& observed, int first, int second, double reach)
{
  const Index count = observed.LastStep();
  const auto changes = [&](int site)
  {
    const Vector steps = observed.Curves[site].OnSteps(observed.Curves[site].Values, count);
    return Vector((steps.tail(count) - steps.head(count)).normalized());
  };
  const Vector early = changes(first), late = changes(second);
  constexpr double leastCorrelation = 0.5;
  constexpr double longestLag = 50;
  const Index longest = std::min({ reach + 8, longestLag, count / 2.0 });
  std::pair<double, Index> best{ leastCorrelation, 0 };
  for (Index lag = 0; lag <= longest; ++lag)
  {
    best = std::max({ best, { early.head(count - lag).dot(late.tail(count - lag)), lag },
      { late.head(count - lag).dot(early.tail(count - lag)), -lag } });
  }
  return best.second;
}

} // namespace

double NeighbourLinks::Link::Gain(double most) const
{
  return this->Best.Product > 0 ? std::min(this->Best.Product / this->Best.Norm, most) : 0;
}

NeighbourLinks::NeighbourLinks(const Observations& observed, Monitor& monitor)
  : Observed(observed)
  , From(observed.Count())
{
  auto neighbours = NearestNeighbours(observed.Places, Neighbours);
  for (int site = 0; site < observed.Count(); ++site)
  {
    for (const int other : std::vector<int>(neighbours[site]))
    {
      if (std::count(neighbours[other].begin(), neighbours[other].end(), site) == 0)
      {
        neighbours[other].push_back(site);
      }
    }
  }
  ParallelFor(observed.Count(),
    [&](Index source)
    {
      monitor.Advance(0);
      const Curve& own = observed.Curves[source];
      const Input input = observed.InputOf(own.OnSteps(own.Values, observed.LastStep()), 0);
      for (const int site : neighbours[source])
      {
        Link& link = this->From[source].emplace_back();
        link.Site = site;
        if (const Curve& curve = observed.Curves[site]; curve.HasSignal)
        {
          ShapeScan scan(curve.Times, curve.Trust, curve.Values);
          for (const ShapeScan::Match& match : scan.Matches(input))
          {
            const Link trial{ site, match, scan.Total };
            link = trial.Share(MostGain) > link.Share(MostGain) ? trial : link;
          }
        }
      }
    });
  this->MeasureFlow();
}

bool NeighbourLinks::Leads(int source, const Link& link) const
{
  const std::vector<Link>& back = this->From[link.Site];
  const auto reverse =
    std::find_if(back.begin(), back.end(), [&](const Link& other) { return other.Site == source; });
  const double forward = link.Share(MostGain), backward = reverse->Share(MostGain);
  // Where each curve nearly is the other, a drifting logger can tip the balance. Their fronts
  // cannot.
  if (!this->Observed.CoverAnArea && std::min(forward, backward) > 1 - SourceShare)
  {
    const double reach = 2 * std::max(link.Best.Shape.Delay, reverse->Best.Shape.Delay);
    if (const Index lag = LagOfFronts(this->Observed, source, link.Site, reach); lag != 0)
    {
      return lag > 0;
    }
  }
  return forward > backward;
}

double NeighbourLinks::Downstream(const Eigen::Vector2d& offset) const
{
  return offset.x() * std::cos(this->Heading) + offset.y() * std::sin(this->Heading);
}

void NeighbourLinks::MeasureFlow()
{
  const Points& places = this->Observed.Places;
  Eigen::Vector2d sum = Eigen::Vector2d::Zero();
  std::vector<std::pair<Eigen::Vector2d, double>> strong;
  for (int source = 0; source < this->Observed.Count(); ++source)
  {
    for (const Link& link : this->From[source])
    {
      if (const double share = link.Share(MostGain);
          share > SourceShare && this->Leads(source, link))
      {
        const Eigen::Vector2d offset = (places.col(link.Site) - places.col(source)).head<2>();
        sum += share * share * offset.normalized();
        strong.emplace_back(offset, link.Best.Shape.Delay);
      }
    }
  }
  this->Heading = std::atan2(sum.y(), sum.x());
  std::vector<double> speeds;
  for (const auto& [offset, delay] : strong)
  {
    if (!this->Observed.CoverAnArea ||
      this->Downstream(offset) > LeastCosineDownstream * offset.norm())
    {
      speeds.push_back(
        (this->Observed.CoverAnArea ? this->Downstream(offset) : offset.norm()) / delay);
    }
  }
  // Without a link, tracer is taken to cross the map in about the time that was watched.
  this->Speed = std::max(Median(speeds), 0.1 / this->Observed.Grid.Count);
}

Expectation NeighbourLinks::Expect(const Eigen::Vector3d& from, int site) const
{
  const double distance = (this->Observed.Places.col(site) - from).head<2>().norm();
  Expectation prior;
  prior.Typical.Delay = (distance + this->Observed.Spacing / 10) / this->Speed;
  prior.Deviation(1) = 1.2;
  return prior;
}

Expectation NeighbourLinks::ExpectOfWell(int source, int site) const
{
  const Points& places = this->Observed.Places;
  Expectation prior = this->Expect(places.col(source), site);
  // Stations on a river are calibrated and mixed too unevenly for a tight bound.
  prior.MostGain = 2 * MostGain;
  if (this->Observed.CoverAnArea)
  {
    const Eigen::Vector2d offset = (places.col(site) - places.col(source)).head<2>();
    const bool downstream = this->Downstream(offset) >= LeastCosineDownstream * offset.norm();
    prior.MostGain = downstream ? MostGain : MostGainAcross;
    prior.LeastWidth = LeastWidthInAquifer;
  }
  return prior;
}

bool NeighbourLinks::HasQuickInput(const CurveFit& fit) const
{
  const Eigen::ArrayXd residuals = fit.Residuals();
  return this->Observed.CoverAnArea && fit.Data->HasSignal &&
    fit.Data->ShareLeft(residuals) > LeastOwnShare &&
    fit.Data->ShareOfChanges(residuals) > QuickShare;
}

std::vector<int> NeighbourLinks::Unexplained() const
{
  const Observations& observed = this->Observed;
  std::vector<std::vector<std::pair<double, Feed>>> parents(observed.Count());
  std::vector<bool> feedsAnother(observed.Count());
  for (int source = 0; source < observed.Count(); ++source)
  {
    for (const Link& link : this->From[source])
    {
      Feed feed{ this->ExpectOfWell(source, link.Site), link.Best.Shape };
      feed.Prior.Source = source;
      feed.Way.Gain = link.Gain(feed.Prior.MostGain);
      if (const double share = link.Share(feed.Prior.MostGain);
          share > 0 && this->Leads(source, link))
      {
        parents[link.Site].emplace_back(share, feed);
        feedsAnother[source] = feedsAnother[source] || share > SourceShare;
      }
    }
  }

  double strongest = 0;
  for (const Curve& curve : observed.Curves)
  {
    strongest =
      std::max({ strongest, curve.Deviation, observed.HaveCleanWater ? curve.Low / 2 : 0 });
  }
  Eigen::ArrayXd left = Eigen::ArrayXd::Zero(observed.Count());
  ParallelFor(observed.Count(),
    [&](Index site)
    {
      auto& own = parents[site];
      std::stable_sort(
        own.begin(), own.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
      if (!own.empty() && own[0].first > 1 - (observed.CoverAnArea ? LeastOwnShare : SourceShare))
      {
        left(site) = 1 - own[0].first;
        return;
      }
      const Curve& curve = observed.Curves[site];
      CurveFit fit(curve, false);
      std::vector<Input> inputs(std::min(own.size(), MostParents));
      for (Input& input : inputs)
      {
        Feed& feed = fit.Feeds.emplace_back(own[fit.Feeds.size()].second);
        const Curve& source =
          observed.Curves[std::exchange(feed.Prior.Source, fit.Feeds.size() - 1)];
        input.Given = History(source.OnSteps(source.Values, observed.LastStep()), 0);
        feed.Way.Gain /= inputs.size();
      }
      fit.Refine(inputs, 5);
      // What looks like noise is an input if a neighbour answers it.
      left(site) = feedsAnother[site] ? Variance(fit.Residuals()) / Variance(curve.Values)
        : curve.HasSignal             ? curve.ShareLeft(fit.Residuals())
                                      : 0;
      left(site) = this->HasQuickInput(fit) ? std::max(left(site), SourceShare) : left(site);
      left(site) *= curve.Deviation > FaintestSource * strongest;
    });

  std::vector<int> sites;
  for (int site = 0; site < observed.Count(); ++site)
  {
    if (left(site) > 0 && left(site) >= std::min(SourceShare, left.maxCoeff()))
    {
      sites.push_back(site);
    }
  }
  const auto strength = [&](int site)
  { return std::sqrt(left(site)) * observed.Curves[site].Deviation; };
  std::stable_sort(
    sites.begin(), sites.end(), [&](int a, int b) { return strength(a) > strength(b); });
  return sites;
}

} // namespace multiscale
