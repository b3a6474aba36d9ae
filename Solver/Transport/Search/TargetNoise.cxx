// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/TargetNoise.h"

#include "Solver/Transport/Search/Scores.h"

#include <algorithm>

namespace multiscale
{

Signal Driven(const SiteStatistics& statistics, const DriverTerms& drivers, Index first)
{
  // Blending the drivers first leaves only a filter per kernel.
  Signal sum = Signal::Zero(statistics.Sites.Steps());
  for (Index kernel = 0; kernel < drivers.Kernels.cols() && first < drivers.Weights.cols();
       ++kernel)
  {
    Signal blend = Signal::Zero(sum.size());
    for (Index d = first; d < drivers.Weights.cols(); ++d)
    {
      blend += drivers.Weights(kernel, d) * statistics.Derived(drivers.Sources[d]);
    }
    AddFiltered(blend, drivers.Kernels.col(kernel), sum);
  }
  return sum;
}

Whitener FitOwnNoise(
  const SiteStatistics& statistics, const DriverTerms& drivers, const SignalView& noise)
{
  Signal hidden = Signal::Zero(NoiseOrder + 1);
  for (const Link& link : drivers.AsLinks())
  {
    if (const Signal& error = statistics.ErrorFilter(link.Source); error.size() > 0)
    {
      hidden += Autocorrelate(Convolve(link.Kernel, error), NoiseOrder);
    }
  }
  return FitWhitenerToSeries(noise, NoiseOrder, hidden);
}

bool HasWholeResiduals(const SiteStatistics& statistics, int target, const std::vector<Link>& links)
{
  const auto whole = [&](int site) { return statistics.Coverage(site) > 1 - FewGaps; };
  return whole(target) &&
    std::all_of(links.begin(), links.end(), [&](const Link& link) { return whole(link.Source); });
}

bool HasTrueInnovations(const ConditionedRecord& record, const SiteStatistics& statistics,
  int target, const std::vector<Link>& links)
{
  return !record.Stabilised() && !record.SuddenDriver && !record.IsBridged(target) &&
    HasWholeResiduals(statistics, target, links);
}

Signal ScoresOf(const ConditionedRecord& record, const SiteStatistics& statistics, int target,
  const std::vector<Link>& links, const Signal& innovations)
{
  return HasTrueInnovations(record, statistics, target, links)
    ? ScoreInnovations(innovations, record.Resolution(target))
    : innovations;
}

} // namespace multiscale
