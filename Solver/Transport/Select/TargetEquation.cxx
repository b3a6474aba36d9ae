// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/TargetEquation.h"

#include "Solver/Statistics/GapModel.h"

#include <algorithm>
#include <cmath>
#include <complex>

namespace multiscale
{
namespace
{

/// Sensors hardly err by this share of a series' variance, so a floor that nears it counts as
/// input.
constexpr double NoisiestSensor = 0.1;

/// Enough frequencies to find the peak of a filter with the noise's few lags.
constexpr int Frequencies = 4 * NoiseOrder;

} // namespace

TargetEquation::TargetEquation(const ConditionedRecord& record, const SiteStatistics& statistics,
  const SiteSeries& measured, int target, const TargetFit& fit)
  : Record(record)
  , Statistics(statistics)
  , Measured(measured)
  , Target(target)
  , Undriven(measured[target])
{
  // Drivers that were estimated from stabilised series explain little of its real values.
  if (!record.Stabilised())
  {
    this->Undriven -= Driven(statistics, fit.Drivers);
  }
}

Residuals TargetEquation::ResidualsOf(const SiteSeries& sources, const TargetFit& fit) const
{
  Residuals left;
  const Signal noise = this->NoiseGiven(sources, fit);
  Signal innovations;
  if (this->Record.IsBridged(this->Target))
  {
    left.WhitenAroundGaps = [this, model = GapModel(this->Sampled(noise))](const Signal& signal)
    { return model.Innovations(this->Sampled(signal)); };
    innovations = left.WhitenAroundGaps(noise);
  }
  else
  {
    left.Noise = noise;
    left.Taps = fit.Noise.Taps;
    innovations = Innovate(noise, left.Taps);
  }
  left.Weights = Presence(innovations);
  if (this->Record.Stabilised())
  {
    left.Weights.array() /= RunningVariance(innovations).array();
  }
  left.Scores = left.Weights.cwiseProduct(
    ZeroFilled(ScoresOf(this->Record, this->Statistics, this->Target, fit.Links, innovations)));
  left.Innovations = ZeroFilled(innovations);
  return left;
}

Whitener TargetEquation::OwnInput(
  const SiteSeries& sources, const TargetFit& fit, double errorShare) const
{
  const Signal noise = this->NoiseGiven(sources, fit), prefilter = this->Record.Prefilter();
  if (this->Record.IsBridged(this->Target))
  {
    const Signal levels = GapModel(this->Sampled(noise)).Autocovariance(NoiseOrder + 1);
    const Signal power = Autocorrelate(prefilter, 1);
    return FitWhitener(Signal::NullaryExpr(NoiseOrder + 1,
                         [&](Index lag) {
                           return power(0) * levels(lag) +
                             power(1) * (levels(std::abs(lag - 1)) + levels(lag + 1));
                         }),
      Presence(noise).sum());
  }
  return FitWhitenerToSeries(noise, NoiseOrder,
    -errorShare * this->LargestErrorVariance(fit.Noise) * Autocorrelate(prefilter, NoiseOrder));
}

Signal TargetEquation::LargestError(const TargetFit& fit) const
{
  // The Wiener filter: the error's variance times the inverse of the noise's covariance.
  const Signal prefilter = this->Record.Prefilter();
  const Signal innovations =
    ZeroFilled(Innovate(this->NoiseGiven(this->Measured, fit), fit.Noise.Taps));
  const Signal error = Filter(innovations.reverse(), Convolve(fit.Noise.Taps, prefilter)).reverse();
  return Filter(error, prefilter) * (this->LargestErrorVariance(fit.Noise) / fit.Noise.Variance);
}

Signal TargetEquation::Expected(const TargetFit& fit, double errorShare) const
{
  const auto measured = this->Measured[this->Target];
  if (!this->Record.IsBridged(this->Target))
  {
    return errorShare > 0 ? Signal(measured - errorShare * this->LargestError(fit)) : measured;
  }
  // The noise's own expectation takes the place of what bridging has left of it.
  const Signal noise = this->NoiseGiven(this->Measured, fit), sampled = this->Sampled(noise);
  const Signal expected = Filter(GapModel(sampled).Filled(sampled), this->Record.Prefilter());
  Signal values = measured - noise + expected;
  values(0) = measured(0);
  return values;
}

Signal TargetEquation::NoiseGiven(const SiteSeries& sources, const TargetFit& fit) const
{
  Signal noise = this->Undriven;
  for (const Link& link : fit.Links)
  {
    AddFiltered(sources[link.Source], -link.Gain * link.Kernel, noise);
  }
  return Centred(noise);
}

Signal TargetEquation::Sampled(const Signal& signal) const
{
  const auto missing = this->Undriven.array().isNaN();
  Signal levels = missing.select(
    this->Undriven, Unfilter(Signal(missing.select(0, signal)), this->Record.Prefilter()));
  for (const Stretch gap : this->Record.Bridged[this->Target - this->Record.Held.First()])
  {
    levels.segment(gap.Begin, gap.Size()).setConstant(Missing);
  }
  return Centred(levels);
}

double TargetEquation::LargestErrorVariance(const Whitener& noise) const
{
  const Signal taps = Convolve(noise.Taps, this->Record.Prefilter());
  double peak = 0;
  for (int f = 0; f <= Frequencies; ++f)
  {
    std::complex<double> response = 0;
    for (Index lag = 0; lag < taps.size(); ++lag)
    {
      response += std::polar(1.0, Pi * f * lag / Frequencies) * static_cast<double>(taps(lag));
    }
    peak = std::max(peak, std::norm(response));
  }
  const double floor = noise.Variance / peak;
  return floor / (1 + std::pow(floor / (NoisiestSensor * this->Record.Variance(this->Target)), 4));
}

} // namespace multiscale
