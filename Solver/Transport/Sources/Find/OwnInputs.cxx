// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Find/OwnInputs.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Filtering.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Sources/Curves/CurveFit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

constexpr int Neighbours = 8;

/// A site is judged on so many samples about its largest change.
constexpr Index SamplesPerProbe = 1200;
constexpr std::size_t ProbesPerTurn = 2;

/// Of more sites than this only some are asked, lest their neighbours be mere copies of them.
constexpr std::size_t MostProbes = 100;

constexpr Index SamplesForRegression = 300;

/// Residuals are a logger's drift, and no input, while their variance is below this multiple of the
/// noise's and their size below this share of the largest sudden rise nearby.
constexpr double DriftOverNoise = 20;
constexpr double DriftOverRange = 0.01;

/// A site has an input of its own if its neighbours leave this share of its changes unexplained.
constexpr double OwnShare = 0.35;

/// A passive site counts so much more than one with an input, so regression needs two in three.
constexpr double PassiveVote = 2;

/// Only a few sources leave a site this little of its own, and a few such sites fix a flow field.
constexpr double PlainlyPassiveShare = 0.1;
constexpr double PlainlyPassiveVote = 5;
constexpr double DecisiveLead = 12;

/// At most so many sites, evenly through the list.
std::vector<int> Thinned(const std::vector<int>& sites, std::size_t most)
{
  std::vector<int> some;
  for (std::size_t item = 0; item < sites.size(); item += 1 + (sites.size() - 1) / most)
  {
    some.push_back(sites[item]);
  }
  return some;
}

/// A site's samples, then those of its neighbours in the same stretch of time.
std::vector<Samples> ReadProbe(const SampleReader& reader, std::vector<int> sites)
{
  const Samples own = reader.Read({ sites[0] })[0];
  const Index count = own.Times.size();
  if (count <= SamplesPerProbe)
  {
    return reader.Read(sites);
  }
  const auto values = Eigen::ArrayXd::Map(own.Values.data(), count);
  const Index stride = SamplesPerProbe / 2;
  Index largest = 0;
  (values.tail(count - stride) - values.head(count - stride)).abs().maxCoeff(&largest);
  const Index first = std::clamp<Index>(largest - stride / 2, 0, count - SamplesPerProbe);
  return reader.Read(sites, own.Times[first], own.Times[first + SamplesPerProbe - 1]);
}

/// The range of a curve that covers most of it at once, as when a pump starts. Zero for another
/// curve, which may be larger merely by its unit.
double SuddenRise(const Eigen::ArrayXd& values)
{
  const Index lag = 1 + values.size() / 50, count = values.size() - lag;
  const double range = values.maxCoeff() - values.minCoeff();
  return count > 0 && (values.tail(count) - values.head(count)).abs().maxCoeff() > 0.6 * range
    ? range
    : 0;
}

/// A cycle looks like a delayed copy of itself, at any site, so it shows no travel. Regression
/// takes cycles out.
bool Repeats(const Eigen::ArrayXd& values)
{
  constexpr float leastCorrelation = 0.6F;
  const Signal centred = (values - values.mean()).matrix().normalized().cast<float>();
  const Signal correlations = Autocorrelate(centred, values.size() / 3);
  const auto fallen = std::find_if(
    correlations.begin(), correlations.end(), [](float value) { return value < 0.3F; });
  return std::any_of(
    fallen, correlations.end(), [&](float value) { return value > leastCorrelation; });
}

/// Tracer only adds, so a few values far below all others are an outage, which loggers often share.
void LiftOutages(std::vector<double>& values)
{
  const double low = Quantile(values, 0.02), least = low - (Quantile(values, 0.98) - low);
  const auto isOutage = [&](double value) { return value < least; };
  // Before a pump starts, the first values are as low.
  std::replace_if(
    std::find_if_not(values.begin(), values.end(), isOutage), values.end(), isOutage, low);
}

double OwnShareOf(std::vector<Samples>& probe, const TimeGrid& grid)
{
  for (Samples& samples : probe)
  {
    LiftOutages(samples.Values);
  }
  const double floor = Quantile(probe[0].Values, 0), unit = Quantile(probe[0].Values, 1) - floor;
  const Curve curve(probe[0], grid, floor, unit > 0 ? unit : 1, 1);
  if (!curve.HasSignal)
  {
    return Missing;
  }
  if (curve.Size() >= SamplesForRegression && Repeats(curve.Values))
  {
    return 1;
  }
  double range = 1;
  std::vector<Input> inputs;
  std::vector<Expectation> candidates;
  for (auto other = probe.begin() + 1; other != probe.end(); ++other)
  {
    if (const Curve source(*other, grid, floor, unit, 1); source.Deviation > 0)
    {
      range = std::max(range, SuddenRise(source.Values));
      // Any delay will do, and any neighbour that helps. A far fainter one is no parent.
      Expectation& prior = candidates.emplace_back();
      prior.Source = inputs.size();
      prior.Typical.Delay = std::sqrt(grid.Count);
      prior.Deviation(1) = 4;
      prior.Price = 2;
      prior.MostGain = 3;
      inputs.emplace_back(source.OnSteps(source.Values, grid.Count - 1), 0, grid.Count - 1, false);
    }
  }
  CurveFit fit(curve, false);
  fit.Extend(inputs, candidates);
  fit.Refine(inputs, 4);
  double instant = 0, delayed = 0;
  for (const Feed& feed : fit.Feeds)
  {
    (feed.Way.Delay < 1 ? instant : delayed) += feed.Way.Gain;
  }
  const Eigen::ArrayXd residuals = fit.Residuals();
  const double variance = Variance(residuals);
  const bool drift =
    variance < DriftOverNoise * Scatter(residuals) && std::sqrt(variance) < DriftOverRange * range;
  const double left = curve.ShareLeft(residuals);
  // Travel within a step may as well be a shared cause. Only regression tells, if it has the
  // samples.
  return instant > 2 * delayed && curve.Size() >= SamplesForRegression ? 1
    : drift                                                            ? left
            : std::fmax(left, curve.ShareOfChanges(residuals));
}

} // namespace

bool SampledInPassing(const SampleReader& reader)
{
  constexpr std::size_t mostAsked = 8;
  constexpr double longestWatch = 0.7;
  std::vector<double> counts, spans;
  for (const Samples& samples : reader.Read(Thinned(reader.Placed, mostAsked)))
  {
    if (!samples.Times.empty())
    {
      counts.push_back(samples.Times.size());
      spans.push_back(
        (samples.Times.back() - samples.Times.front()) / (reader.Grid.Count * reader.Grid.Step));
    }
  }
  return !counts.empty() && Median(counts) < SamplesForRegression &&
    Quantile(spans, 0.4) < longestWatch;
}

bool HaveOwnInputs(const SampleReader& reader, const std::vector<bool>& known, Monitor& monitor)
{
  const std::vector<int> sites = Thinned(reader.Placed, MostProbes);
  const Points places = reader.PlacesOf(sites);
  // Steps of the golden ratio visit all parts of the map early.
  std::vector<int> order(sites.size());
  std::iota(order.begin(), order.end(), 0);
  const auto turn = [](int item) { return std::fmod(item * 0.6180339887498949, 1); };
  std::sort(order.begin(), order.end(), [&](int a, int b) { return turn(a) < turn(b); });

  const auto neighbours = NearestNeighbours(places, Neighbours);
  double lead = 0;
  for (std::size_t first = 0; first < order.size() && std::abs(lead) < DecisiveLead;
       first += ProbesPerTurn)
  {
    monitor.Advance(static_cast<double>(first) / order.size());
    std::vector<std::vector<Samples>> probes;
    for (std::size_t item = first; item < std::min(first + ProbesPerTurn, order.size()); ++item)
    {
      std::vector<int> near{ sites[order[item]] };
      for (const int other : neighbours[order[item]])
      {
        near.push_back(sites[other]);
      }
      if (known[near[0]])
      {
        lead -= PassiveVote;
        continue;
      }
      probes.push_back(ReadProbe(reader, near));
    }
    std::vector<double> shares(probes.size());
    ParallelFor(probes.size(),
      [&](Index item)
      { shares[item] = OwnShareOf(probes[item], reader.FineGrid(probes[item], false)); });
    for (const double share : shares)
    {
      lead += std::isnan(share)       ? 0
        : share > OwnShare            ? 1
        : share > PlainlyPassiveShare ? -PassiveVote
                                      : -PlainlyPassiveVote;
    }
  }
  return lead >= 0;
}

} // namespace multiscale
