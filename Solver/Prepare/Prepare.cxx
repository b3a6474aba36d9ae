// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Prepare.h"

#include "Solver/Geometry/Positions.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Prepare/CoarserStep.h"
#include "Solver/Prepare/Cycle.h"
#include "Solver/Prepare/Gridding.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Prepare/Screening.h"
#include "Solver/Prepare/Spikes.h"
#include "Solver/Prepare/Unreached.h"

#include <algorithm>
#include <iomanip>

namespace multiscale
{
namespace
{

std::string NameOf(const Record& record, Index site)
{
  return record.Names.empty() ? Text(site) : record.Names[site];
}

void RemovePeriod(Series& values, double period, double step)
{
  if (period < 1.999 * step || 2 * period > values.rows() * step)
  {
    throw Error("Period is ", period, ". It must be between two steps (", 2 * step,
      ") and half the record (", values.rows() * step / 2, "), in the record's unit of time.");
  }
  RemoveCycle(values, period / step);
}

/// Per site, why it cannot be fitted. Empty if it can.
std::vector<std::string> FindFaults(
  const Record& record, const ScaledSeries& series, const std::vector<SampleCount>& counts)
{
  const std::vector<int> originals = FindCopies(series.Values, record.Held);
  const std::vector<bool> unreached = FindUnreached(series.Scale, record.Positions);
  std::vector<std::string> faults(counts.size());
  for (std::size_t site = 0; site < faults.size(); ++site)
  {
    const auto [values, pairs] = counts[site];
    faults[site] = !record.Positions.col(site).allFinite() ? "has no position"
      : values == 0                                        ? "has no values"
      : values < MinimumSteps   ? Text("has fewer than ", MinimumSteps, " values")
      : series.Scale[site] == 0 ? "is stuck at one value"
      : unreached[site]         ? "is never reached by the tracer"
      : pairs < MinimumSteps / 4
      ? "has next to no values at successive steps; a longer TimeStep would include it"
      : originals[site] >= 0 && faults[originals[site]].empty()
      ? "repeats the series of " + NameOf(record, originals[site])
      : "";
  }
  return faults;
}

void ReportSamples(const Record& record, const std::vector<SampleCount>& counts,
  const std::vector<Index>& spikes, Index steps, Summary& summary)
{
  const bool complete = std::all_of(
    counts.begin(), counts.end(), [&](const SampleCount& site) { return site.Values == steps; });
  for (std::size_t site = 0; site < (complete ? 1 : counts.size()); ++site)
  {
    summary.Note(
      complete ? "Samples per site" : "Samples: " + NameOf(record, site), counts[site].Values);
  }
  for (std::size_t site = 0; site < spikes.size(); ++site)
  {
    if (spikes[site] > 0)
    {
      summary.Note("Spikes removed: " + NameOf(record, site), spikes[site]);
    }
  }
}

/// In place, as the series may fill much of the memory. Column 0 is site `first`.
void KeepColumns(Series& values, Index first, const std::vector<int>& kept)
{
  const auto begin = std::lower_bound(kept.begin(), kept.end(), first);
  const Index count = std::lower_bound(begin, kept.end(), first + values.cols()) - begin;
  for (Index column = 0; column < count; ++column)
  {
    if (begin[column] - first != column)
    {
      values.col(column) = values.col(begin[column] - first);
    }
  }
  values.conservativeResize(Eigen::NoChange, count);
}

} // namespace

void Validate(const Record& record, const PrepareOptions& options)
{
  const Index sites = record.Values ? record.Held.Total(record.Values->cols()) : 0;
  if (sites < 2)
  {
    throw Error("A graph needs at least 2 sites, and the record has ", sites, ".");
  }
  const Index steps = record.Values->rows();
  if (record.Times.size() != steps || record.Positions.cols() != sites ||
    (!record.Names.empty() && static_cast<Index>(record.Names.size()) != sites) ||
    (record.Forcing.cols() > 0 && record.Forcing.rows() != steps))
  {
    throw Error("The record's times, positions, names or forcing do not fit its ", steps, " by ",
      sites, " values.");
  }
  if (!record.Times.allFinite() ||
    std::adjacent_find(record.Times.begin(), record.Times.end(), std::greater_equal<>()) !=
      record.Times.end())
  {
    throw Error(
      "The record's times must be finite and increase. Look for two steps with one time.");
  }
  for (const auto& [name, value] :
    { std::pair{ "TimeStep", options.TimeStep }, { "Period", options.Period } })
  {
    if (!(value >= 0 && std::isfinite(value)))
    {
      throw Error(name, " is ", value, ". It must be positive, or zero.");
    }
  }
  // A fit holds about two copies, in single precision, of this rank's share.
  RequireRoom(steps, sites, 2.0 * sizeof(float) * record.Values->cols() / sites);
}

std::vector<int> ReportFaults(
  const Record& record, const std::vector<std::string>& faults, Summary& summary)
{
  constexpr std::size_t mostNamed = 10;
  std::vector<int> kept;
  std::string named;
  std::size_t count = 0;
  for (int site = 0; site < static_cast<int>(faults.size()); ++site)
  {
    if (faults[site].empty())
    {
      kept.push_back(site);
      continue;
    }
    summary.Note("Left out: " + NameOf(record, site), "It ", faults[site], ".");
    named +=
      ++count > mostNamed ? "" : Text(" Site ", NameOf(record, site), " ", faults[site], ".");
  }
  named += count > mostNamed ? Text(" The summary names ", count - mostNamed, " more.") : "";
  if (kept.size() < 2)
  {
    throw Error("A graph needs at least 2 sites whose values vary, and the record has ",
      kept.size(), ".", named);
  }
  if (count > 0)
  {
    summary.Warnings.push_back(
      Text("Left out of the fit: ", count, " of ", faults.size(), " sites.", named));
  }
  return kept;
}

PreparedRecord Prepare(const Record& record, const PrepareOptions& options, Summary& summary)
{
  Validate(record, options);
  const Gridding gridding(record, options, summary);
  const TimeGrid& grid = gridding.GetGrid();
  summary.Note("TimeStep", std::setprecision(15), grid.Step);
  summary.Note("Steps", grid.Count);

  ScaledSeries series = gridding.Apply(*record.Values, options.LogTransform);
  const Points finite = record.Positions.array().isFinite().select(record.Positions, 0);
  const std::vector<Index> spikes = options.RemoveSpikes
    ? RemoveSpikes(series.Values, CartesianPositions(finite, record.Geographic), record.Held)
    : std::vector<Index>();
  ParallelFor(
    series.Values.cols(), [&](Index site) { InterpolateCoarserStep(series.Values.col(site)); });
  if (options.Period > 0)
  {
    RemovePeriod(series.Values, options.Period, grid.Step);
  }
  series.Standardise();
  series.Offset = Join(record.Held, series.Offset);
  series.Scale = Join(record.Held, series.Scale);

  PreparedRecord prepared;
  const std::vector<SampleCount> counts = CountSamples(series.Values, record.Held);
  prepared.Sites = ReportFaults(record, FindFaults(record, series, counts), summary);
  ReportSamples(record, counts, spikes, grid.Count, summary);
  KeepColumns(series.Values, record.Held.First(), prepared.Sites);
  prepared.Held = record.Held.Shrunk(series.Values.cols());
  if (IsFreeOfNoise(series.Values, prepared.Held))
  {
    summary.Warnings.emplace_back("The series are smooth and free of noise, so any early curve "
                                  "explains any later one: the links are poorly determined.");
  }
  prepared.Values = std::move(series.Values);
  prepared.Mean = series.Offset(prepared.Sites);
  prepared.Scale = series.Scale(prepared.Sites);
  prepared.Positions =
    CartesianPositions(record.Positions(Eigen::all, prepared.Sites), record.Geographic);

  ScaledSeries forcing = gridding.Apply(record.Forcing, false);
  forcing.Standardise();
  prepared.Forcing = std::move(forcing.Values);
  prepared.StartTime = grid.Start;
  prepared.TimeStep = grid.Step;
  return prepared;
}

} // namespace multiscale
