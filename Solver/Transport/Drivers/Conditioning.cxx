// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/Conditioning.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Prepare/LevelFaults.h"
#include "Solver/Prepare/SensorFaults.h"
#include "Solver/Statistics/GapModel.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Drivers/Detrending.h"
#include "Solver/Transport/Drivers/StrongDrivers.h"
#include "Solver/Transport/Search/Link.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr int MostAutomaticDrivers = 4;

/// About this share of what drivers explain stays behind as error.
constexpr double DriverError = 2e-3;

/// The search weighs links as if a sudden driver were known. Its estimate gives way to them, which
/// costs about this share of their evidence.
constexpr double KnownShareOfDriver = 0.5;

/// From this correlation of neighbours within one step on, most travel is faster than sampling.
constexpr double LeastSimultaneity = 0.4;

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
  void StabiliseVariance()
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

/// Fills the short gaps of a centred series with its expectation, and returns them.
Stretches BridgeGaps(Eigen::Ref<Signal> series)
{
  const Stretches present = PresentRows(series, { 0, static_cast<int>(series.size()) });
  Stretches gaps;
  for (std::size_t next = 1; next < present.size(); ++next)
  {
    if (const Stretch gap{ present[next - 1].End, present[next].Begin };
        gap.Size() <= LongestBridgedGap)
    {
      gaps.push_back(gap);
    }
  }
  const Signal filled = gaps.empty() ? Signal() : GapModel(series).Filled(series);
  for (const Stretch gap : gaps)
  {
    series.segment(gap.Begin, gap.Size()) = filled.segment(gap.Begin, gap.Size());
  }
  return gaps;
}

/// Takes out the faults of sensors, standardises the series again, and bridges their short gaps.
void Mend(PreparedRecord& record, bool removeFaults, ConditionedRecord& out)
{
  const Index columns = record.Values.cols();
  out.Resolution = out.Scale = out.BridgedShare = Vector(columns);
  out.Bridged.resize(columns);
  ParallelFor(
    columns, [&](Index site) { out.Resolution(site) = Resolution(record.Values.col(site)); });
  if (removeFaults)
  {
    out.SensorFaults = RemoveSensorFaults(record.Values, record.Positions, record.Held);
  }
  ParallelFor(columns,
    [&](Index site)
    {
      auto series = record.Values.col(site);
      series = Centred(series);
      out.Scale(site) = std::sqrt(MeanSquare(series)) + 1e-12;
      series /= out.Scale(site);
      out.Bridged[site] = BridgeGaps(series);
      out.BridgedShare(site) = CountRows(out.Bridged[site]) / (Presence(series).sum() + 1.0);
    });
}

/// Renumbers the bridged gaps for series without their first `rows`.
void DropRows(int rows, int end, std::vector<Stretches>& bridged)
{
  for (Stretches& gaps : bridged)
  {
    gaps = Within(gaps, { rows, end });
    for (Stretch& gap : gaps)
    {
      gap = { gap.Begin - rows, gap.End - rows };
    }
  }
}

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

ConditionedRecord Condition(
  PreparedRecord record, const Series& forcing, const Options& options, Monitor& monitor)
{
  const TransportOptions& transport = options.Transport;
  ConditionedRecord out;
  Mend(record, options.Preparation.RemoveSpikes, out);
  const Holdings& held = out.Held = record.Held;
  const Diagnosis& diagnosis = out.Diagnosis = Diagnose(record);
  for (Faults& faults : out.SensorFaults)
  {
    // Fronts are steep while the sites settle, and those steps are not fitted.
    const auto early = [&](const Fault& fault) { return fault.Steps.End <= diagnosis.StartUp; };
    faults.erase(std::remove_if(faults.begin(), faults.end(), early), faults.end());
  }
  out.Differenced = Decide(transport.Differencing, diagnosis.Wanders);
  const Index settled = record.Values.rows() - diagnosis.StartUp, sites = record.Values.cols();
  const Detrender detrender(settled - out.Differenced, diagnosis.StartUp > 0, diagnosis.Cycles);
  // A trend fitted through a flood would spoil the quiet times, so it waits for the stabilising.
  const Detrender* early = diagnosis.Bursty && diagnosis.Cycles.empty() ? nullptr : &detrender;
  out.Values = FilterAll(record.Values.bottomRows(settled), out.Differenced, early);
  DropRows(diagnosis.StartUp + out.Differenced, record.Values.rows(), out.Bridged);
  record.Values.resize(0, 0);
  out.Reliability = Vector::Ones(sites);

  double simultaneity = diagnosis.Simultaneity;
  // Subtracting a driver that few sites share, or that is weak, would take their links along.
  out.SuddenDriver = diagnosis.Sharing == Sharing::Weak && std::abs(transport.CommonDrivers) == 1;
  const bool none =
    out.SuddenDriver || (transport.CommonDrivers < 0 && diagnosis.Sharing != Sharing::Strong);
  const int wanted = none ? 0 : transport.CommonDrivers;
  if (diagnosis.Bursty || wanted != 0 || forcing.cols() > 0)
  {
    out.Unstabilised = diagnosis.Bursty ? out.Values : Series();
    Whitened whitened(out.Values);
    if (forcing.cols() > 0)
    {
      Series known = FilterAll(forcing.bottomRows(settled), out.Differenced, early);
      const Whitened whitenedForcing(known);
      whitened.Remove(known);
    }
    if (diagnosis.Bursty)
    {
      whitened.StabiliseVariance();
    }
    out.CommonDrivers =
      RemoveCommonDrivers(whitened, out.Values, record, diagnosis, wanted, monitor);
    simultaneity = Simultaneity(held.Collect(out.Values, diagnosis.Sample),
      held.Collect(out.Values, diagnosis.Partners), record.Positions(Eigen::all, diagnosis.Sample));
    const Eigen::ArrayXd kept = whitened.Finish();
    out.Reliability = kept / (kept + DriverError * (1 - kept));
  }
  out.Reliability *= out.SuddenDriver ? KnownShareOfDriver : 1;
  out.SameStep = Decide(transport.SameStepTravel, simultaneity > LeastSimultaneity);

  out.Variance.resize(sites);
  ParallelFor(sites,
    [&](Index site)
    {
      auto series = out.Values.col(site);
      if (out.Stabilised())
      {
        detrender.Apply(series);
      }
      const double size = std::sqrt(MeanSquare(series)) + 1e-12;
      series /= size;
      out.Scale(site) *= size;
      out.Resolution(site) /= out.Scale(site);
      out.Variance(site) = 1 / (size * size);
      if (out.Stabilised())
      {
        out.Unstabilised.col(site) /= size;
      }
    });
  for (Vector* perSite :
    { &out.Scale, &out.Reliability, &out.Resolution, &out.Variance, &out.BridgedShare })
  {
    *perSite = Join(held, *perSite);
  }
  return out;
}

} // namespace multiscale
