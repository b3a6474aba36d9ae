// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Answers/SourceList.h"

#include "Solver/Answers/Requirements.h"
#include "Solver/Kernels/History.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// A source has begun when it passes the middle one of these shares of its highest level. The wells
/// see a sudden start blurred, so the other two bound it.
constexpr double FirstSign = 0.05;
constexpr double Begun = 0.3;
constexpr double SurelyBegun = 0.6;

Vector Shares(const SourceModel& model)
{
  const Eigen::ArrayXd steps = Eigen::ArrayXd::LinSpaced(model.Steps, 0, model.Steps - 1);
  Vector seen = Vector::Zero(model.Sources.size());
  for (int item = 0; item < seen.size(); ++item)
  {
    const Source& source = model.Sources[item];
    const History history(source.Values, source.First);
    seen(item) = source.Site >= 0 ? source.Values.sum() : 0;
    for (int site = 0; site < model.Places.cols(); ++site)
    {
      const Arrival* arrival = model.Find(item, site);
      seen(item) += arrival ? history.Arriving(arrival->Way, steps).sum() : 0;
    }
  }
  seen = seen.cwiseMax(0);
  return seen / seen.sum();
}

/// The mean delays, in steps, to the first and to the last site that sees a source.
std::pair<Estimate, double> NearestAndFurthest(const SourceModel& model, int source)
{
  Estimate nearest;
  double furthest = 0;
  for (int site = 0; site < model.Places.cols(); ++site)
  {
    if (const Arrival* arrival = model.Find(source, site); arrival && IsSeen(*arrival))
    {
      if (!(nearest.Value < arrival->Way.Mean()))
      {
        nearest = EstimateOf(*arrival, &Passage::Mean);
      }
      furthest = std::max(furthest, arrival->Way.Mean());
    }
  }
  return { nearest, furthest };
}

/// In steps.
Estimate StartOfHistory(const SourceModel& model, int item)
{
  const Source& source = model.Sources[item];
  const Vector& values = source.Values;
  const double top = values.maxCoeff();
  if (!(top > 0))
  {
    return {};
  }
  const auto firstAbove = [&](double share) -> Index
  {
    return std::find_if(values.begin(), values.end(), [&](double v) { return v >= share * top; }) -
      values.begin();
  };
  const Index begun = firstAbove(Begun);
  Index quiet = begun;
  while (quiet > 0 && values(quiet) > FirstSign * top)
  {
    --quiet;
  }
  Estimate start{ source.First + begun - 0.5, static_cast<double>(source.First + quiet),
    static_cast<double>(source.First + firstAbove(SurelyBegun)) };
  const bool tooEarly = values(quiet) > FirstSign * top;
  if (source.Known == Source::Kind::Inferred)
  {
    // A source further upstream would have begun earlier, by the time that the water takes.
    const auto [nearest, furthest] = NearestAndFurthest(model, item);
    const double speed = model.Field.IsEmpty() ? 0 : model.Field.VelocityAt(source.Place).norm();
    const double shift =
      std::hypot(source.PlaceRadius / speed, std::fmax((nearest.Upper - nearest.Lower) / 2, 0));
    start.Lower = std::isfinite(shift) ? start.Lower - shift : Missing;
    start.Upper += std::fmin(shift, std::fmax(nearest.Value, 0));
    // Its front had then passed all wells before they were first sampled.
    if (start.Value + furthest < 0)
    {
      return { Missing, Missing, std::max(start.Upper, -furthest) };
    }
  }
  return tooEarly ? Estimate{ Missing, Missing, start.Upper } : start;
}

Estimate StartTime(const SourceModel& model, int item, const std::vector<Injection>& log)
{
  double logged = Missing;
  for (const Injection& release : log)
  {
    const bool own = release.Site == model.Sources[item].Name && release.Mass > 0;
    logged = own ? std::fmin(logged, release.Time) : logged;
  }
  if (!std::isnan(logged))
  {
    return { logged, logged, logged };
  }
  const Estimate steps = StartOfHistory(model, item);
  const auto time = [&](double step) { return model.Start + model.Step * step; };
  return { time(steps.Value), time(steps.Lower), time(steps.Upper) };
}

Vector HistoryFrom(const SourceModel& model, const Source& source, Index first)
{
  const bool logged = source.Known == Source::Kind::Logged;
  Vector history = Vector::Constant(model.Steps - first, logged ? 0 : Missing);
  const Index count = std::min<Index>(source.Values.size(), model.Steps - source.First);
  const auto values = source.Values.head(count).array();
  history.segment(source.First - first, count) = logged
    ? Vector(values * source.MassPerValue / model.Step)
    : Vector(model.Floor + model.Unit * values);
  return history;
}

} // namespace

SourceList ListSources(const Model& model, const std::vector<Injection>& log)
{
  const SourceModel& fitted = RequireSources(model, "tell where the sources are");
  int first = 0;
  for (const Source& source : fitted.Sources)
  {
    first = std::min(first, source.First);
  }
  SourceList list;
  list.Times = fitted.Start +
    fitted.Step * Eigen::ArrayXd::LinSpaced(fitted.Steps - first, first, fitted.Steps - 1);
  const Vector shares = Shares(fitted);
  for (int item = 0; item < shares.size(); ++item)
  {
    const Source& source = fitted.Sources[item];
    Eigen::Vector3d place = source.Place;
    place.z() = std::isnan(place.z()) ? 0 : place.z();
    SourceReport report{ source.Name, source.Known, fitted.Frame.FromMap(place),
      source.PlaceRadius * fitted.Frame.Size, shares(item), StartTime(fitted, item, log),
      HistoryFrom(fitted, source, first), "" };
    const auto note = [&](const char* sentence)
    { report.Note += (report.Note.empty() ? "" : " ") + std::string(sentence); };
    if (!std::isfinite(report.PositionRadius))
    {
      note(
        "The record cannot tell where it lies, only that it is upstream of the sites it reaches.");
    }
    if (source.Known == Source::Kind::Sampled)
    {
      note("The tracer is first seen at this site, and may enter upstream of it.");
    }
    if (std::isnan(report.StartTime.Value))
    {
      note("The record cannot tell when it began.");
    }
    list.Sources.push_back(std::move(report));
  }
  std::stable_sort(list.Sources.begin(), list.Sources.end(),
    [](const SourceReport& a, const SourceReport& b) { return a.Share > b.Share; });
  return list;
}

} // namespace multiscale
