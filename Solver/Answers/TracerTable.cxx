// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/TracerTable.h"

#include "Solver/Answers/Requirements.h"
#include "Solver/Core/Error.h"
#include "Solver/Kernels/History.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{
namespace
{

/// The mean time for which a sampled well holds its logged releases. Its passages start only then.
/// By Little's law it is the time that all mass has spent in the well, over the mass that has left.
double TimeInWell(const SourceModel& model, const Source& source, const std::vector<Injection>& log)
{
  if (source.Known != Source::Kind::Logged || source.Site < 0)
  {
    return 0;
  }
  const Index count = source.Values.size();
  const double end = model.Start + model.Step * (source.First + count - 0.5);
  double sinceEntering = 0;
  for (const Injection& release : log)
  {
    if (release.Site == source.Name && release.Time < end)
    {
      const double length = std::min(release.Duration, end - release.Time);
      const double share = release.Duration > 0 ? length / release.Duration : 1;
      sinceEntering += share * release.Mass * (end - release.Time - length / 2);
    }
  }
  const Vector left = source.Values * source.MassPerValue;
  const double sinceLeaving = model.Step * left.dot(Vector::LinSpaced(count, count - 0.5, 0.5));
  return std::fmax((sinceEntering - sinceLeaving) / left.sum(), 0);
}

double Distance(const SourceModel& model, const Source& source, int site)
{
  Eigen::Vector3d line = model.Places.col(site) - source.Place;
  line.z() = std::isnan(line.z()) ? 0 : line.z();
  return model.Frame.Size * line.norm();
}

double ShareSeen(const SourceModel& model, const Source& source, Passage way)
{
  // What has arrived in all is the arrival of what has left in all.
  Vector released = Vector::Zero(source.Values.size() + 1);
  std::partial_sum(source.Values.begin(), source.Values.end(), released.begin() + 1);
  way.Gain = 1 / source.Values.sum();
  return History(released, source.First - 1)
    .Arriving(way, Eigen::ArrayXd::Constant(1, model.Steps - 1))(0);
}

TracerRow RowOf(
  const SourceModel& model, const Arrival& arrival, int site, double timeInWell, double discharge)
{
  const Source& source = model.Sources[arrival.Source];
  const double distance = Distance(model, source, site), total = source.Values.sum();
  const auto delay = [&](const Passage& way) { return timeInWell + model.Step * way.Mean(); };
  const auto mass = [&](const Passage& way)
  { return discharge * way.Gain * model.Unit * total * model.Step; };
  return { arrival.Source, site, distance, EstimateOf(arrival, delay),
    EstimateOf(arrival, [&](const Passage& way) { return distance / delay(way); }),
    EstimateOf(arrival,
      [&](const Passage& way) { return distance * std::pow(way.Spread() / way.Mean(), 2) / 2; }),
    EstimateOf(arrival, [](const Passage& way) { return way.Gain; }), EstimateOf(arrival, mass),
    EstimateOf(
      arrival, [&](const Passage& way) { return mass(way) / (total * source.MassPerValue); }),
    ShareSeen(model, source, arrival.Way), model.Misfit(site) };
}

} // namespace

std::vector<TracerRow> TabulateBreakthroughs(
  const Model& model, const std::vector<Injection>& log, const Vector& discharge)
{
  const SourceModel& fitted = RequireSources(model, "list breakthroughs");
  std::vector<TracerRow> rows;
  for (int source = 0; source < static_cast<int>(fitted.Sources.size()); ++source)
  {
    const double timeInWell = TimeInWell(fitted, fitted.Sources[source], log);
    for (int site = 0; site < fitted.Places.cols(); ++site)
    {
      if (const Arrival* arrival = fitted.Find(source, site); arrival && IsSeen(*arrival))
      {
        rows.push_back(RowOf(
          fitted, *arrival, site, timeInWell, discharge.size() > 0 ? discharge(site) : Missing));
      }
    }
  }
  if (rows.empty())
  {
    throw Error("The record shows no breakthrough: no site's curve follows a source clearly. "
                "Check the times of the injection log, or fit a longer record.");
  }
  std::stable_sort(rows.begin(), rows.end(),
    [](const TracerRow& a, const TracerRow& b)
    { return a.Source != b.Source ? a.Source < b.Source : a.Delay.Value < b.Delay.Value; });
  return rows;
}

} // namespace multiscale
