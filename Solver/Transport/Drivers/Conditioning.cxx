// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/Conditioning.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Drivers/Detrending.h"
#include "Solver/Transport/Drivers/Drivers.h"
#include "Solver/Transport/Search/Link.h"

#include <cmath>

namespace multiscale
{
namespace
{

constexpr int MostAutomaticDrivers = 4;

/// About this share of what drivers explain stays behind as error.
constexpr double DriverError = 2e-3;

bool Decide(Choice choice, bool automatic)
{
  return choice == Choice::Automatic ? automatic : choice == Choice::Yes;
}

/// Series held as their innovations, in which floods and drivers are easiest to treat.
class Whitened
{
public:
  explicit Whitened(Series& values)
    : Values(values)
    , Filters(values.cols())
    , Kept(Vector::Ones(values.cols()))
  {
    ParallelFor(values.cols(), [&](Index site) { this->Whiten(site); });
  }

  /// Evens out the size of the innovations, so that one flood is not the whole record.
  void Steady()
  {
    ParallelFor(this->Values.cols(),
      [&](Index site)
      {
        auto innovations = this->Values.col(site);
        innovations.array() -= Median(innovations);
        const Signal variance = RunningVariance(innovations);
        innovations = Centred(innovations.array() * (Median(variance) / variance.array()).sqrt());
      });
  }

  /// What is left has another spectrum, in which the next driver shows only after whitening anew.
  void Remove(const Series& drivers)
  {
    RemoveDrivers(this->Values, drivers);
    ParallelFor(this->Values.cols(),
      [&](Index site)
      {
        const double before = this->Filters[site].Variance;
        this->Recolour(site);
        this->Whiten(site);
        this->Kept(site) *= std::min(this->Filters[site].Variance / before, 1.0);
      });
  }

  /// Turns the innovations back into series, and returns the share of their variance that is left.
  Vector Finish()
  {
    ParallelFor(this->Values.cols(), [&](Index site) { this->Recolour(site); });
    return this->Kept;
  }

private:
  void Whiten(Index site)
  {
    this->Filters[site] = FitWhitenerToSeries(this->Values.col(site), NoiseOrder);
    this->Values.col(site) = Innovate(this->Values.col(site), this->Filters[site].Taps);
  }

  void Recolour(Index site)
  {
    auto series = this->Values.col(site);
    series =
      series.array().isNaN().select(series, Unfilter(ZeroFilled(series), this->Filters[site].Taps));
  }

  Series& Values;
  std::vector<Whitener> Filters;
  Vector Kept;
};

/// The filters that all series share. A `detrender` may be null.
Series FilterAll(
  const Eigen::Ref<const Series>& values, bool difference, const Detrender* detrender)
{
  Series filtered(values.rows() - difference, values.cols());
  ParallelFor(values.cols(),
    [&](Index site)
    {
      auto series = filtered.col(site);
      series = values.col(site).tail(series.size());
      if (difference)
      {
        series -= values.col(site).head(series.size());
      }
      if (detrender)
      {
        detrender->Apply(series);
      }
      else
      {
        series.array() -= Median(series);
      }
    });
  return filtered;
}

/// Returns how many it removed: `count` or, if that is negative, as many as are clear.
int RemoveCommonDrivers(Whitened& whitened, const Series& innovations, const PreparedRecord& record,
  const Diagnosis& diagnosis, int count, Monitor& monitor)
{
  const Points positions = record.Positions(Eigen::all, diagnosis.Sample);
  int removed = 0;
  for (; removed < (count < 0 ? MostAutomaticDrivers : count); ++removed)
  {
    const Index scale = CommonScale(
      record.Held.Collect(innovations, diagnosis.Sample), positions, record.Positions.cols());
    if (scale == 0 && count < 0)
    {
      break;
    }
    whitened.Remove(StrongestDriver(innovations, record.Held, std::max<Index>(scale, 1)));
    monitor.Advance(0.5);
  }
  return removed;
}

} // namespace

Signal RunningVariance(const SignalView& innovations)
{
  constexpr Index Radius = 48;
  const Signal present = Presence(innovations), squares = ZeroFilled(innovations).cwiseAbs2();
  const float least = 0.07F * squares.sum() / (present.sum() + 1) + 1e-12F;
  return RunningMean(squares, Radius).array() / (RunningMean(present, Radius).array() + 1e-6F) +
    least;
}

ConditionedRecord Condition(const PreparedRecord& record, const Series& forcing,
  const TransportOptions& options, Monitor& monitor)
{
  ConditionedRecord out;
  const Holdings& held = out.Held = record.Held;
  const Diagnosis& diagnosis = out.Diagnosis = Diagnose(record);
  out.Differenced = Decide(options.Differencing, diagnosis.Wanders);
  const Index settled = record.Values.rows() - diagnosis.StartUp, sites = record.Values.cols();
  const Detrender detrender(settled - out.Differenced, diagnosis.StartUp > 0, diagnosis.Cycles);
  // A trend fitted through a flood would spoil the quiet times, so it waits for the steadying.
  const Detrender* early = diagnosis.Bursty && diagnosis.Cycles.empty() ? nullptr : &detrender;
  out.Values = FilterAll(record.Values.bottomRows(settled), out.Differenced, early);
  out.Reliability = Vector::Ones(sites);

  double simultaneity = diagnosis.Simultaneity;
  const int wanted = options.CommonDrivers < 0 && !diagnosis.Driven ? 0 : options.CommonDrivers;
  if (diagnosis.Bursty || wanted != 0 || forcing.cols() > 0)
  {
    out.Unsteadied = diagnosis.Bursty ? out.Values : Series();
    Whitened whitened(out.Values);
    if (forcing.cols() > 0)
    {
      Series known = FilterAll(forcing.bottomRows(settled), out.Differenced, early);
      const Whitened whitenedForcing(known);
      whitened.Remove(known);
    }
    if (diagnosis.Bursty)
    {
      whitened.Steady();
    }
    out.CommonDrivers =
      RemoveCommonDrivers(whitened, out.Values, record, diagnosis, wanted, monitor);
    const Series sample = held.Collect(out.Values, diagnosis.Sample);
    simultaneity = MedianCorrelation(sample, held.Collect(out.Values, diagnosis.Partners));
    const Eigen::ArrayXd kept = whitened.Finish();
    out.Reliability = kept / (kept + DriverError * (1 - kept));
  }
  out.SameStep = Decide(options.SameStepTravel, simultaneity > 0.4);

  out.Scale.resize(sites);
  ParallelFor(sites,
    [&](Index site)
    {
      auto series = out.Values.col(site);
      if (out.Steadied())
      {
        detrender.Apply(series);
      }
      out.Scale(site) = std::sqrt(MeanSquare(series)) + 1e-12;
      series /= out.Scale(site);
      if (out.Steadied())
      {
        out.Unsteadied.col(site) /= out.Scale(site);
      }
    });
  out.Scale = Join(held, out.Scale);
  out.Reliability = Join(held, out.Reliability);
  return out;
}

} // namespace multiscale
