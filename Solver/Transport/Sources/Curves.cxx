// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Curves.h"

#include "Solver/Statistics/Quantile.h"

#include <cmath>

namespace multiscale
{
namespace
{

/// Fills gaps linearly, and the ends with the nearest value. Returns the longest gap.
Index Interpolate(Signal& series)
{
  Index last = -1, longest = 0;
  for (Index t = 0; t <= series.size(); ++t)
  {
    if (t == series.size() || !std::isnan(series(t)))
    {
      const float end = t < series.size() ? series(t) : last >= 0 ? series(last) : 0;
      const Index gap = t - last - 1;
      series.segment(last + 1, gap) =
        Signal::LinSpaced(gap + 2, last >= 0 ? series(last) : end, end).segment(1, gap);
      longest = std::max(longest, gap);
      last = t;
    }
  }
  return longest;
}

/// The standard deviation of white noise, from the lower quartile of the second differences. That
/// comes from the quiet parts of a curve.
double QuietNoise(const SignalView& series)
{
  std::vector<float> known, bends;
  std::copy_if(series.begin(), series.end(), std::back_inserter(known),
    [](float v) { return !std::isnan(v); });
  for (std::size_t i = 2; i < known.size(); ++i)
  {
    bends.push_back(std::abs(known[i] - 2 * known[i - 1] + known[i - 2]));
  }
  return Quantile(bends, 0.25) / (0.319 * std::sqrt(6));
}

int CountPeaks(const Signal& rise)
{
  int peaks = 0;
  bool high = false;
  for (const float value : rise)
  {
    peaks += !high && value > 0.5;
    high = value > (high ? 0.2 : 0.5);
  }
  return peaks;
}

} // namespace

Curve ReadCurve(const SignalView& series)
{
  const Index steps = series.size();
  const double noise = QuietNoise(series);
  Curve curve;
  curve.Rise = series;
  curve.Complete = Interpolate(curve.Rise) <= steps / 5;
  // The background is the level until the first clear rise above the lowest values.
  const double low = Quantile(curve.Rise, 0.02);
  const auto rising = std::find_if(
    curve.Rise.begin() + 1, curve.Rise.end(), [&](float v) { return v > low + 5 * noise; });
  curve.Rise.array() -=
    std::min(Median(curve.Rise.head(rising - curve.Rise.begin())), low + 3 * noise);
  Index top = 0;
  curve.Peak = std::max<double>(curve.Rise.maxCoeff(&top), 1e-9);
  curve.Rise /= curve.Peak;
  curve.Reached = curve.Peak > 20 * noise;
  const Index half =
    std::find_if(curve.Rise.begin(), curve.Rise.end(), [](float v) { return v > 0.5; }) -
    curve.Rise.begin();
  if (half > 0 && half < steps)
  {
    curve.Arrival = half - (curve.Rise(half) - 0.5) / (curve.Rise(half) - curve.Rise(half - 1));
  }

  // Errors grow with the signal. The constant also allows for kernels that fit only roughly.
  const Eigen::ArrayXf level = RunningMean(curve.Rise, 1).array().max(0);
  curve.Weights = Presence(series).array() /
    (level.square() + static_cast<float>(0.1 + std::pow(20 * noise / curve.Peak, 2)));
  // Nothing but a release goes from the background to the peak within one step.
  if (curve.Reached && top > 0 && curve.Rise(top - 1) < 0.1 && !std::isnan(series(top - 1)))
  {
    curve.Release = top;
  }
  return curve;
}

bool LookLikeTracerTest(const std::vector<Curve>& own, const Holdings& held)
{
  double reached = 0, pulses = 0;
  for (const Curve& curve : own)
  {
    reached += curve.Reached;
    pulses +=
      curve.Reached && (curve.Rise(0) < 0.05 || curve.Release == 0) && CountPeaks(curve.Rise) <= 3;
  }
  reached = held.Sum(reached);
  pulses = held.Sum(pulses);
  return pulses >= 2 && 4 * pulses >= 3 * reached;
}

Whitener FitFading(const std::vector<Curve>& curves)
{
  std::vector<double> kept;
  for (const Curve& curve : curves)
  {
    if (curve.Release >= 0)
    {
      // The exponential with the same peak and the same area over the next few steps.
      const auto after =
        curve.Rise.segment(curve.Release, std::min<Index>(12, curve.Rise.size() - curve.Release));
      kept.push_back(std::clamp(1.0 - after.maxCoeff() / std::max(after.sum(), 1e-6F), 0.0, 0.95));
    }
  }
  return { Signal::LinSpaced(2, 1, -Median(kept)), 1 };
}

} // namespace multiscale
