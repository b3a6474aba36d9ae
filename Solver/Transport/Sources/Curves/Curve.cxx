// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Curves/Curve.h"

#include "Solver/Statistics/Quantile.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// The error of a laboratory's or a logger's reading, as a share of a typical rise.
constexpr double RelativeError = 0.03;

/// A kernel fits the foot of a curve no better than it does this share of a typical rise.
constexpr double Foot = 0.15;

/// So many times the noise is a signal.
constexpr double Detection = 3;

/// White noise is this smooth in about one of fifteen curves of ten samples.
constexpr double SmoothCurve = 0.6;
constexpr Index FewSamples = 20;

Eigen::ArrayXd Differences(const Eigen::ArrayXd& values, int order)
{
  const Index count = std::max<Index>(values.size() - 1, 0);
  return order == 0 ? values : Differences(values.tail(count) - values.head(count), order - 1);
}

/// From the lower quartile of the third differences, which comes from the quiet parts of a curve.
double QuietNoise(const Eigen::ArrayXd& values)
{
  constexpr double quartileOfNormal = 0.3186;
  return Quantile(Differences(values, 3).abs().eval(), 0.25) / (quartileOfNormal * std::sqrt(20));
}

/// How much time each sample stands for, against the usual one. Errors persist, so dense samples
/// of a peak must not outweigh the sparse ones of its tail.
Eigen::ArrayXd RelativeSpans(const Eigen::ArrayXd& times)
{
  constexpr double longest = 8;
  const Index count = times.size() - 1;
  const Eigen::ArrayXd gaps = Differences(times, 1);
  Eigen::ArrayXd spans =
    Eigen::ArrayXd::Constant(count + 1, std::numeric_limits<double>::infinity());
  spans.head(count) = gaps;
  spans.tail(count) = spans.tail(count).min(gaps);
  return (spans / (Quantile(gaps, 0.25) + 1e-300)).max(1).min(longest);
}

/// The mean square of the differences between the means of successive blocks.
double BlockChange(const Eigen::ArrayXd& values, Index length)
{
  const Index blocks = values.size() / length;
  const Eigen::ArrayXd means = Eigen::ArrayXXd::Map(values.data(), length, blocks).colwise().mean();
  return (means.tail(blocks - 1) - means.head(blocks - 1)).square().mean();
}

} // namespace

double Scatter(const Eigen::ArrayXd& values)
{
  return values.size() > 2 ? Differences(values, 2).square().mean() / 6 : 0;
}

double Variance(const Eigen::ArrayXd& values)
{
  return (values - values.mean()).square().mean();
}

Eigen::ArrayXd Smoothed(const Eigen::ArrayXd& values)
{
  const Index count = values.size() - 1;
  Eigen::ArrayXd sums = values;
  sums.head(count) += values.tail(count);
  sums.tail(count) += values.head(count);
  sums(0) += values(0);
  sums(count) += values(count);
  return sums / 3;
}

double LowLevel(const std::vector<double>& values)
{
  const double noise = QuietNoise(Eigen::ArrayXd::Map(values.data(), values.size()));
  const double lowest = Quantile(values, 0.02);
  std::vector<double> quiet;
  std::copy_if(values.begin(), values.end(), std::back_inserter(quiet),
    [&](double value) { return value <= lowest + 2 * Detection * noise; });
  // A curve that seldom comes down has no quiet level to average.
  return 4 * quiet.size() > values.size() ? Median(quiet) : lowest;
}

Curve::Curve(
  const Samples& samples, const TimeGrid& grid, double floor, double unit, Index longestRun)
{
  const Index count = samples.Times.size();
  if (count == 0)
  {
    return;
  }
  const Eigen::ArrayXd times =
    ((Eigen::ArrayXd::Map(samples.Times.data(), count) - grid.Start) / grid.Step)
      .max(0)
      .min(grid.Count - 1);
  const Eigen::ArrayXd values = (Eigen::ArrayXd::Map(samples.Values.data(), count) - floor) / unit;
  this->Low = (LowLevel(samples.Values) - floor) / unit;
  this->Deviation = std::sqrt(Variance(values));
  const double persistence = 1 - Scatter(values) / (Variance(values) + 1e-300);
  // A few samples of one smooth peak have no quiet part, and their differences are all signal.
  const double noise = persistence > SmoothCurve && count < FewSamples
    ? std::min(QuietNoise(values), this->Deviation / 10)
    : QuietNoise(values);
  // What a simulation resolves, or a stuck sensor, is no measure of what is known.
  this->Noise = std::max({ noise, 1e-3 * this->Deviation, 1e-6 });
  this->HasSignal = this->Deviation > this->Noise &&
    (this->Deviation > Detection * this->Noise || persistence * std::sqrt(count) > 1.5 * Detection);

  const Eigen::ArrayXd spans = RelativeSpans(times);
  Eigen::ArrayX3d runs(count, 3); // Time, value and span.
  Index merged = 0;
  for (Index first = 0, last = 0; first < count; first = last)
  {
    const double slack =
      Detection * this->Noise + RelativeError * std::abs(values(first) - this->Low);
    const auto belongs = [&](Index sample)
    {
      return std::round(times(sample)) == std::round(times(first)) ||
        (times(sample) - times(first) < longestRun - 0.5 &&
          std::abs(values(sample) - values(first)) < slack);
    };
    for (++last; last < count && belongs(last); ++last)
    {
    }
    runs.row(merged++) << times.segment(first, last - first).mean(),
      values.segment(first, last - first).mean(), spans.segment(first, last - first).sum();
  }
  this->Times = runs.col(0).head(merged);
  this->Values = runs.col(1).head(merged);
  const Eigen::ArrayXd rise = (Smoothed(this->Values) - this->Low).max(0);
  const double typical = rise.square().sum() / (rise.sum() + 1e-300);
  this->Trust = runs.col(2).head(merged) /
    (this->Noise * this->Noise + RelativeError * RelativeError * typical * (rise + Foot * typical));
}

Vector Curve::OnSteps(const Eigen::ArrayXd& values, Index last) const
{
  const Index final = this->Size() - 1;
  // A cloud that was no longer sampled has gone within about a tenth of the time that it was.
  const double fading = 1 + (this->Times(final) - this->Times(0)) / 10;
  Vector steps(last + 1);
  Index next = 0;
  for (Index step = 0; step <= last; ++step)
  {
    for (; next <= final && this->Times(next) < step; ++next)
    {
    }
    if (next == 0 || next > final)
    {
      const double kept = next == 0 ? 0 : std::exp((this->Times(final) - step) / fading);
      steps(step) = values(0) + kept * (values(final) - values(0));
      continue;
    }
    const double share = (this->Times(next) - step) / (this->Times(next) - this->Times(next - 1));
    steps(step) = values(next) + share * (values(next - 1) - values(next));
  }
  return steps;
}

double Curve::ShareOfChanges(const Eigen::ArrayXd& residuals) const
{
  constexpr double leastOverNoise = 4;
  const double scatter = Scatter(residuals);
  for (Index length = 1; 4 * length <= this->Size(); length *= 2)
  {
    const double noise = 2 * scatter / length, change = BlockChange(this->Values, length);
    if (change > leastOverNoise * noise)
    {
      return (BlockChange(residuals, length) - noise) / (change - noise);
    }
  }
  return Missing;
}

double Curve::ShareLeft(const Eigen::ArrayXd& residuals) const
{
  const double noise = Scatter(residuals), variance = Variance(this->Values) + 1e-300;
  return std::clamp(
    (Variance(residuals) - noise) / std::max(variance - noise, variance / 10), 0.0, 1.0);
}

} // namespace multiscale
