// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Curves/Observations.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Prepare/Gridding.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Prepare/Prepare.h"
#include "Solver/Prepare/Unreached.h"
#include "Solver/Statistics/Quantile.h"

#include <algorithm>
#include <iomanip>

namespace multiscale
{

template <typename Archive>
void Fields(Archive& archive, Samples& samples)
{
  archive(samples.Times, samples.Values);
}

namespace
{

/// A curve needs a rise, a top and a fall, and a fit has four numbers.
constexpr std::size_t FewestSamples = 5;

/// The steps that a fit counts in are at most so many, since each source keeps tables on them.
constexpr double MostFineSteps = 30'000;
constexpr double AffordableSteps = 1500;

/// Longer curves have their quiet stretches merged, which costs no accuracy and saves much time.
constexpr Index SamplesPerCurve = 400;
constexpr Index LongestRun = 12;

/// Fewer wells than this cannot outline a plume.
constexpr std::size_t FewestForArea = 7;

/// Two sites are adjacent if no third lies in the circle between them. Sites along a channel or a
/// tree of channels have about one such pair each, and sites spread over an area nearly two.
constexpr double PairsPerSiteInArea = 1.25;
constexpr double PairsAcrossBends = 2.5;
constexpr int Nearest = 8;

double ShortGap(const Samples& samples)
{
  std::vector<double> gaps(samples.Times.size() - 1);
  std::transform(samples.Times.begin() + 1, samples.Times.end(), samples.Times.begin(),
    gaps.begin(), std::minus<>());
  return Quantile(gaps, 0.25);
}

bool SpreadOverArea(const Points& places)
{
  if (static_cast<std::size_t>(places.cols()) < FewestForArea)
  {
    return false;
  }
  double ends = 0;
  const auto neighbours = NearestNeighbours(places, Nearest);
  for (Index site = 0; site < places.cols(); ++site)
  {
    for (const int other : neighbours[site])
    {
      const auto between = [&](int third) {
        return (places.col(site) - places.col(third)).dot(places.col(other) - places.col(third)) <
          0;
      };
      ends += std::none_of(neighbours[site].begin(), neighbours[site].end(), between);
    }
  }
  return ends / 2 > PairsPerSiteInArea * (places.cols() - 1) + PairsAcrossBends;
}

/// On the flat map, so that the screens of one well count as one.
double UsualSpacing(Points places)
{
  places.row(2).setZero();
  const auto neighbours = NearestNeighbours(places, Nearest);
  Eigen::ArrayXd nearest = Eigen::ArrayXd::Constant(places.cols(), Missing);
  for (Index site = 0; site < places.cols(); ++site)
  {
    for (const int other : neighbours[site])
    {
      const double distance = (places.col(site) - places.col(other)).norm();
      nearest(site) = distance > 1e-3 ? std::fmin(nearest(site), distance) : nearest(site);
    }
  }
  return std::max(Median(nearest), 1e-3);
}

} // namespace

SampleReader::SampleReader(const Record& record, const PrepareOptions& options)
  : Input(record)
  , Settings(options)
{
  Validate(record, options);
  this->Grid = Gridding(record, options, this->Notes).GetGrid();
  this->Notes.Entries.clear();
  this->Frame = MapFrame(record.Positions, record.Geographic);
  std::vector<int> placed;
  for (int site = 0; site < record.Positions.cols(); ++site)
  {
    if (record.Positions.col(site).allFinite())
    {
      placed.push_back(site);
    }
  }
  for (const int rank : SpatialOrder(this->PlacesOf(placed)))
  {
    this->Placed.push_back(placed[rank]);
  }
}

Points SampleReader::PlacesOf(const std::vector<int>& sites) const
{
  Points places(3, sites.size());
  for (Index site = 0; site < places.cols(); ++site)
  {
    places.col(site) = this->Frame.ToMap(this->Input.Positions.col(sites[site]));
  }
  return places;
}

std::vector<Samples> SampleReader::Read(const std::vector<int>& sites) const
{
  return this->Read(sites, this->Settings.WindowBegin, this->Settings.WindowEnd);
}

std::vector<Samples> SampleReader::Read(
  const std::vector<int>& sites, double begin, double end) const
{
  const Record& record = this->Input;
  begin = std::max(begin, this->Grid.Time(-1));
  end = std::min(end, this->Grid.Time(this->Grid.Count));
  std::vector<Samples> all(sites.size());
  const auto take = [&](Samples& samples, const auto& times, const auto& values)
  {
    const Index count = times.size();
    for (Index row = std::lower_bound(times.begin(), times.end(), begin) - times.begin();
         row < count && times[row] <= end; ++row)
    {
      if (std::isfinite(values[row]))
      {
        samples.Times.push_back(times[row]);
        samples.Values.push_back(values[row]);
      }
    }
  };
  ParallelFor(sites.size(),
    [&](Index item)
    {
      const Index column = sites[item] - record.Held.First();
      if (!record.AsSampled.empty())
      {
        take(all[item], record.AsSampled[sites[item]].Times, record.AsSampled[sites[item]].Values);
      }
      else if (column >= 0 && column < record.Values->cols())
      {
        take(all[item], record.Times, record.Values->col(column));
      }
    });
  if (!record.Held.IsWhole())
  {
    for (std::vector<Samples>& ofRank : OnEachRank(all))
    {
      for (std::size_t item = 0; item < all.size(); ++item)
      {
        if (ofRank[item].Times.size() > all[item].Times.size())
        {
          all[item] = std::move(ofRank[item]);
        }
      }
    }
  }
  return all;
}

TimeGrid SampleReader::FineGrid(const std::vector<Samples>& samples, bool asChosen) const
{
  double first = this->Grid.Time(this->Grid.Count), last = this->Grid.Time(-1);
  double step = this->Grid.Step;
  for (const Samples& site : samples)
  {
    if (site.Times.size() < FewestSamples)
    {
      continue;
    }
    first = std::min(first, site.Times.front());
    last = std::max(last, site.Times.back());
    if (this->Settings.TimeStep > 0)
    {
      step = asChosen ? step : std::min(step, ShortGap(site));
    }
    else if (!this->Grid.Holds(site.Times))
    {
      // Steps between the samples keep the corners of a curve, and a short record can afford them.
      const double gap = ShortGap(site), span = this->Grid.Count * this->Grid.Step;
      step = std::min(step, std::clamp(span / AffordableSteps, gap / 6, gap));
    }
  }
  step = std::max(step, (last - first) / MostFineSteps);
  return { first, step, std::max<Index>(std::ceil((last - first) / step - 1e-6), 1) + 1 };
}

TimeGrid SampleReader::ShownGrid(const std::vector<Samples>& samples) const
{
  const double span = this->Grid.Step * (this->Grid.Count - 1);
  double gap = this->Grid.Step;
  for (const Samples& site : samples)
  {
    gap = std::min(gap, std::max(ShortGap(site), span / MostFineSteps));
  }
  const Index parts = this->Settings.TimeStep > 0 ? 1 : std::lround(this->Grid.Step / gap);
  return { this->Grid.Start, this->Grid.Step / parts, parts * (this->Grid.Count - 1) + 1 };
}

Observations::Observations(const SampleReader& reader, Summary& summary)
{
  const Record& record = reader.Input;
  RequireRoom(reader.Grid.Count, record.Positions.cols(), 6 * sizeof(double));
  std::vector<Samples> all = reader.Read(reader.Placed), kept;
  std::vector<std::string> faults(record.Positions.cols(), "has no position");
  const Vector deviations = Vector::NullaryExpr(all.size(),
    [&](Index item)
    {
      const std::vector<double>& values = all[item].Values;
      return values.empty()
        ? 0
        : std::sqrt(Variance(Eigen::ArrayXd::Map(values.data(), values.size())));
    });
  const std::vector<bool> unreached = FindUnreached(deviations, reader.PlacesOf(reader.Placed));
  std::vector<double> lows;
  double highest = -std::numeric_limits<double>::infinity();
  for (std::size_t item = 0; item < all.size(); ++item)
  {
    const std::vector<double>& values = all[item].Values;
    std::string& fault = faults[reader.Placed[item]];
    fault = values.empty()            ? "has no values"
      : values.size() < FewestSamples ? Text("has fewer than ", FewestSamples, " values")
      : unreached[item]               ? "is never reached by the tracer"
                                      : "";
    if (fault.empty())
    {
      lows.push_back(LowLevel(values));
      highest = std::max(highest, Quantile(values, 1));
      this->Sites.push_back(reader.Placed[item]);
      kept.push_back(std::move(all[item]));
    }
  }
  ReportFaults(record, faults, summary);
  this->Places = reader.PlacesOf(this->Sites);
  this->Grid = reader.FineGrid(kept, true);
  this->Shown = reader.ShownGrid(kept);
  summary.Note("TimeStep", std::setprecision(15), this->Shown.Step);
  summary.Note("Steps", this->Shown.Count);
  this->Floor = Quantile(lows, 0.05);
  this->Unit = highest > this->Floor ? highest - this->Floor : 1;
  this->Curves.resize(kept.size());
  ParallelFor(kept.size(),
    [&](Index site)
    {
      const Index run =
        std::min<Index>(1 + kept[site].Times.size() / (SamplesPerCurve + 1), LongestRun);
      this->Curves[site] = Curve(kept[site], this->Grid, this->Floor, this->Unit, run);
    });

  std::vector<int> reached;
  for (int site = 0; site < this->Count(); ++site)
  {
    if (this->Curves[site].HasSignal)
    {
      reached.push_back(site);
    }
  }
  const auto isClean = [](const Curve& curve)
  { return !curve.HasSignal && std::abs(curve.Values.mean()) < 3 * curve.Noise; };
  this->HaveCleanWater = std::count_if(this->Curves.begin(), this->Curves.end(), isClean) >= 2;
  this->Spacing = UsualSpacing(this->Places);
  this->CoverAnArea = SpreadOverArea(this->Places(Eigen::all, reached));
}

} // namespace multiscale
