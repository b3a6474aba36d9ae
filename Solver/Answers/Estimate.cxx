// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/Estimate.h"

#include "Solver/Report/Bands.h"
#include "Solver/Report/Report.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// Noise passes this chi-square of a passage's three numbers in under 1% of all pairs.
constexpr double LeastEvidence = 12;

/// The replicates of a passage that the record hardly sees scatter without bound.
constexpr double WidestRatio = 100;

} // namespace

Passage InReplicate(const Connection& connection, Index replicate)
{
  const Passage& way = connection.Way;
  const Eigen::Vector3d ratios = connection.Ratios.col(replicate).cast<double>();
  const auto bounded = [](double ratio)
  { return std::fmin(std::fmax(ratio, 1 / WidestRatio), WidestRatio); };
  const double later = bounded(ratios(1)), wider = bounded(ratios(2));
  Passage drawn = way;
  drawn.Gain = std::fmax(way.Gain * ratios(0), 0);
  drawn.TailTime = wider * way.TailTime;
  drawn.Delay =
    std::max(later * way.Mean() - way.TailShare * drawn.TailTime, later * way.Delay / 2);
  drawn.Width = wider * way.Width * way.Delay / drawn.Delay;
  return drawn;
}

Estimate EstimateOf(
  const Connection& connection, const std::function<double(const Passage&)>& quantity)
{
  const double value = quantity(connection.Way);
  if (std::isnan(value) || connection.Ratios.cols() == 0)
  {
    return { value };
  }
  // Single precision is ample for the differences, but not for a time on the record's axis.
  std::vector<float> changes(connection.Ratios.cols());
  for (Index replicate = 0; replicate < connection.Ratios.cols(); ++replicate)
  {
    changes[replicate] = static_cast<float>(quantity(InReplicate(connection, replicate)) - value);
  }
  const Interval change = CentralInterval(std::move(changes), IntervalLevel);
  return { value, value + std::min(change.Lower, 0.0), value + std::max(change.Upper, 0.0) };
}

bool IsSeen(const Arrival& arrival)
{
  return arrival.Evidence > LeastEvidence;
}

} // namespace multiscale
