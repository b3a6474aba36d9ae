// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Conditioning.h"

#include "Solver/Core/Neighbours.h"
#include "Solver/Core/Parallel.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Detrending.h"
#include "Solver/Transport/Drivers.h"
#include "Solver/Transport/Knob.h"
#include "Solver/Transport/Link.h"

#include <numeric>

namespace multiscale
{
namespace
{

std::vector<int> SpreadSample(const Points& positions, int count)
{
  std::vector<int> order(positions.cols()), sample;
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
    [&](int a, int b)
    {
      const auto first = positions.col(a), second = positions.col(b);
      return std::lexicographical_compare(first.begin(), first.end(), second.begin(), second.end());
    });
  count = std::min<int>(count, order.size());
  for (int i = 0; i < count; ++i)
  {
    sample.push_back(order[i * order.size() / count]);
  }
  return sample;
}

struct Whitened
{
  Whitened(const Series& values, const Detrender& detrender)
    : Innovations(values), Filters(values.cols())
  {
    ParallelFor(values.cols(), [&](Index site)
    {
      auto series = this->Innovations.col(site);
      detrender.Apply(series);
      this->Filters[site] = FitWhitenerToSeries(series, NoiseOrder);
      series = ZeroFilled(Innovate(series, this->Filters[site].Taps));
    });
  }
  Series Innovations;
  std::vector<Whitener> Filters;
};

void Steady(Eigen::Ref<Signal> e)
{
  const Signal present = Presence(e);
  e.array() -= Median(e);
  const Signal squares = ZeroFilled(e).cwiseAbs2();
  const Signal variance = RunningMean(squares, Knob("window", 48)).array() / (RunningMean(present, Knob("window", 48)).array() + 1e-6F) + Knob("floor", 0.02) * squares.sum() / (present.sum() + 1) + 1e-12;
  e = e.array() * variance.array().rsqrt();
  e = (e.array() / Knob("clip", 100)).tanh() * Knob("clip", 100) + 0 * e.array();
  e.array() -= ZeroFilled(e).sum() / (present.sum() + 1);
  e *= std::sqrt(Median(variance));
}

} // namespace

ConditionedRecord Condition(
  const PreparedRecord& record, const TransportOptions& options, Summary& summary)
{
  ConditionedRecord out;
  const std::vector<int> sample = SpreadSample(record.Positions, 32);
  const Index start = StartUpSteps(record.Values), sites = record.Values.cols(), steps = record.Values.rows() - start;
  const auto settled = record.Values.bottomRows(steps);
  const auto near = NearestNeighbours(record.Positions, 1);
  std::vector<int> partners;
  for (const int site : sample) partners.push_back(near[site][0]);
  const Detrender trend(steps, start > 0, {});
  const std::vector<double> cycles = SharedCycles(Whitened(settled(Eigen::all, sample), trend).Innovations);
  const Detrender detrender(steps, start > 0, cycles);
  const Whitened own(settled(Eigen::all, sample), detrender), other(settled(Eigen::all, partners), detrender);
  Vector persistence(sample.size()), clustering(sample.size()), simultaneous(sample.size());
  for (std::size_t i = 0; i < sample.size(); ++i)
  {
    persistence(i) = 1 - own.Filters[i].Taps.sum();
    Signal size = own.Innovations.col(i).cwiseAbs();
    const Signal present = (size.array() != 0).cast<float>();
    size -= size.sum() / (present.sum() + 1) * present;
    clustering(i) = Autocorrelate(size, 12)(12) / size.squaredNorm();
    simultaneous(i) = own.Innovations.col(i).normalized().dot(other.Innovations.col(i).normalized());
  }
  out.SameStep = Median(simultaneous) > 0.5;
  out.Steadied = Median(clustering) > Knob("cluster", 0.04);
  const bool difference = Median(persistence) > Knob("persist", 0.97);
  if (difference) out.Prefilter = Signal::LinSpaced(2, 1, -Knob("rho", 1));
  if (Knob("verbose", 0)) { fprintf(stderr, "start %ld persist %.3f cluster %.3f simul %.3f cycles", start, Median(persistence), Median(clustering), Median(simultaneous)); for (double f : cycles) fprintf(stderr, " %.2f", 1 / f); fprintf(stderr, "\n"); }
  const Points samplePositions = record.Positions(Eigen::all, sample);
  const bool driven = options.CommonDrivers > 0 || (options.CommonDrivers < 0 && CommonScale(own.Innovations, samplePositions, sites) > 0);

  out.Values.resize(steps, sites);
  out.Scale.resize(sites);
  ParallelFor(sites, [&](Index site)
  {
    auto y = out.Values.col(site);
    y = settled.col(site);
    if (out.Steadied) y.array() -= Median(y);
    if (difference)
    {
      y = Filter(y, out.Prefilter);
      y(0) = Missing;
    }
    if (!out.Steadied || !cycles.empty()) detrender.Apply(y);
  });
  int drivers = 0;
  if (out.Steadied || driven)
  {
    std::vector<Whitener> filters(sites);
    ParallelFor(sites, [&](Index site)
    {
      auto y = out.Values.col(site);
      filters[site] = FitWhitenerToSeries(y, NoiseOrder);
      y = Innovate(y, filters[site].Taps);
      if (out.Steadied && Knob("steadyfirst", 1)) Steady(y);
    });
    for (; driven && drivers < (options.CommonDrivers < 0 ? Knob("mostd", 3) : options.CommonDrivers); ++drivers)
    {
      const Index scale = CommonScale(out.Values(Eigen::all, sample), samplePositions, sites);
      if (scale == 0 && options.CommonDrivers < 0) break;
      RemoveDrivers(out.Values, StrongestDriver(out.Values, std::max<Index>(scale, Knob("fscale", 1))));
      ParallelFor(sites, [&](Index site)
      {
        auto y = out.Values.col(site);
        y = Unfilter(ZeroFilled(y), filters[site].Taps) + 0 * y;
        filters[site] = FitWhitenerToSeries(y, NoiseOrder);
        y = Innovate(y, filters[site].Taps);
      });
    }
    if (out.SameStep && drivers > 0)
    {
      for (std::size_t i = 0; i < sample.size(); ++i)
        simultaneous(i) = ZeroFilled(out.Values.col(sample[i])).normalized().dot(ZeroFilled(out.Values.col(partners[i])).normalized());
      out.SameStep = Median(simultaneous) > 0.4;
    }
    if (Knob("verbose", 0)) fprintf(stderr, "drivers %d simul %.2f\n", drivers, Median(simultaneous));
    ParallelFor(sites, [&](Index site)
    {
      auto y = out.Values.col(site);
      if (out.Steadied && !Knob("steadyfirst", 1)) Steady(y);
      y = Unfilter(ZeroFilled(y), filters[site].Taps) + 0 * y;
      if (out.Steadied) trend.Apply(y);
    });
  }
  summary.Note("CommonDrivers", drivers);
  ParallelFor(sites, [&](Index site)
  {
    auto y = out.Values.col(site);
    out.Scale(site) = std::sqrt(ZeroFilled(y).squaredNorm() / (Presence(y).sum() + 1e-6)) + 1e-12;
    y /= out.Scale(site);
  });
  return out;
}

} // namespace multiscale
