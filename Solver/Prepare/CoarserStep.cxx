// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/CoarserStep.h"

#include "Solver/Prepare/Gridding.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace multiscale
{
namespace
{

/// Samples are evenly spaced if this share of them follows at one interval.
constexpr double EvenShare = 0.7;

/// A change below this share of the mean one is put down to the digits that the file keeps.
constexpr float NegligibleChange = 0.1F;

template <typename Predicate>
std::vector<Index> StepsWhere(Index steps, const Predicate& holds)
{
  std::vector<Index> found;
  for (Index step = 0; step < steps; ++step)
  {
    if (holds(step))
    {
      found.push_back(step);
    }
  }
  return found;
}

/// The interval of evenly spaced `samples`, or 1 if they have none that can be bridged.
int EvenInterval(const std::vector<Index>& samples)
{
  std::array<Index, LongestBridgedGap + 2> counts{};
  for (std::size_t s = 1; s < samples.size(); ++s)
  {
    const Index interval = samples[s] - samples[s - 1];
    ++counts[interval < static_cast<Index>(counts.size()) ? interval : 0];
  }
  const auto* const commonest = std::max_element(counts.begin() + 1, counts.end());
  return *commonest >= std::max<double>(MinimumSteps, EvenShare * samples.size())
    ? commonest - counts.begin()
    : 1;
}

} // namespace

void InterpolateCoarserStep(Eigen::Ref<Signal> series)
{
  if (!std::isnan(series.sum()))
  {
    return;
  }
  const std::vector<Index> samples =
    StepsWhere(series.size(), [&](Index step) { return !std::isnan(series(step)); });
  const int interval = EvenInterval(samples);
  for (std::size_t s = 1; s < samples.size() && interval > 1; ++s)
  {
    if (const Index from = samples[s - 1]; samples[s] - from == interval)
    {
      series.segment(from, interval + 1) =
        Signal::LinSpaced(interval + 1, series(from), series(samples[s])).eval();
    }
  }
}

std::optional<Fault> RestoreCoarserStep(Eigen::Ref<Signal> series)
{
  // A held series changes only at its samples, and an interpolated one bends only there.
  const Index steps = series.size();
  Signal changes = Signal::Zero(steps), bends = changes;
  changes.tail(steps - 1) = series.tail(steps - 1) - series.head(steps - 1);
  bends.segment(1, steps - 2) = changes.tail(steps - 2) - changes.segment(1, steps - 2);
  for (const Signal* signs : { &changes, &bends })
  {
    const Signal sizes = ZeroFilled(*signs).cwiseAbs();
    const float least = NegligibleChange * sizes.mean();
    const std::vector<Index> samples =
      StepsWhere(steps, [&](Index step) { return sizes(step) > least; });
    if (const int interval = EvenInterval(samples); interval > 1)
    {
      series = (sizes.array() > least).select(series, Missing);
      return Fault{ Fault::Kind::CoarserStep, { 0, static_cast<int>(steps) }, 1.0 * interval };
    }
  }
  return std::nullopt;
}

} // namespace multiscale
