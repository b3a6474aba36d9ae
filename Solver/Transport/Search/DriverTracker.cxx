// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/DriverTracker.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace multiscale
{

DriverTracker::DriverTracker(
  const ConditionedRecord& record, SiteStatistics& statistics, const std::vector<TargetFit>& fits)
  : Record(record)
  , Statistics(statistics)
  , Fits(fits)
{
}

void DriverTracker::FindSlow(const Series& spans, int count)
{
  this->Slow.emplace(spans, this->Record.Held, count);
}

void DriverTracker::Update(const Series& spans, int lags)
{
  const Holdings& held = this->Record.Held;
  const Index first = held.First(), columns = this->Record.Values.cols();
  const Index steps = this->Record.Values.rows();
  const bool sudden = this->Record.SuddenDriver;
  this->Numbers.resize(sudden + this->SlowCount());
  std::iota(this->Numbers.begin(), this->Numbers.end(), this->Fits.size());
  if (this->Numbers.empty())
  {
    return;
  }
  // Both kinds are estimated before either is replaced, since the fits refer to the old series.
  this->Statistics.Sites.Borrow(Sources(this->Fits, first, columns));
  if (sudden)
  {
    this->Sudden.Update(
      held, columns, steps, lags, [&](Index column) { return this->Witness(first + column); });
  }
  if (this->Slow && this->Slow->Count() > 0)
  {
    this->Statistics.Put(this->Numbers[sudden],
      this->Slow->Track(
        spans, steps, [&](Index column) { return this->SlowInnovations(first + column); }));
  }
  if (sudden)
  {
    this->Statistics.Put(this->Numbers.front(), this->Sudden.Mean, this->Sudden.ErrorFilter);
  }
}

SuddenDriver::Witness DriverTracker::Witness(int site) const
{
  const TargetFit& fit = this->Fits[site];
  const Signal noise = NoiseOf(this->Statistics.Sites, site, fit.Links) -
    Driven(this->Statistics, fit.Drivers, this->Record.SuddenDriver);
  if (fit.Drivers.Sources.empty())
  {
    return SuddenDriver::FirstWitness(
      ZeroFilled(Innovate(noise, FitWhitenerToSeries(noise, NoiseOrder).Taps)));
  }
  const Signal& taps = fit.Noise.Taps;
  const double deviation = std::sqrt(fit.Noise.Variance);
  return { ZeroFilled(Innovate(noise, taps)) / deviation,
    Convolve(fit.Drivers.AsLinks().front().Kernel, taps) / deviation };
}

Signal DriverTracker::SlowInnovations(int site) const
{
  const TargetFit& fit = this->Fits[site];
  // A weak link may only stand in for a driver, and would hide it. So its share stays in. That lets
  // real transport into the sums, which only many sites dilute.
  constexpr double FewSites = 50, ManySites = 100;
  const double least = 2 * OrdinaryPenalty *
    std::clamp((this->Fits.size() - FewSites) / (ManySites - FewSites), 0.0, 1.0);
  std::vector<Link> strong;
  std::copy_if(fit.Links.begin(), fit.Links.end(), std::back_inserter(strong),
    [&](const Link& link) { return link.Evidence > least; });
  const Signal slow = Driven(this->Statistics, fit.Drivers, this->Record.SuddenDriver);
  const Signal noise = NoiseOf(this->Statistics.Sites, site, strong) -
    (this->Record.SuddenDriver ? Driven(this->Statistics, fit.Drivers) : slow);
  return ZeroFilled(
    ScoresOf(this->Record, this->Statistics, site, fit.Links, Innovate(noise, fit.Noise.Taps)) +
    Filter(slow, fit.Noise.Taps));
}

} // namespace multiscale
