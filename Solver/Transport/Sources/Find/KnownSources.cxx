// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/Find/KnownSources.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace multiscale
{
namespace
{

/// A release may precede the record by so many steps.
constexpr double LongestLead = 1e6;

int PlaceIn(const std::vector<std::string>& names, const std::string& name)
{
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

int CurveOf(const Observations& observed, int site)
{
  const auto found = std::find(observed.Sites.begin(), observed.Sites.end(), site);
  return found == observed.Sites.end() ? -1 : static_cast<int>(found - observed.Sites.begin());
}

std::string RowOf(const Injection& injection)
{
  return injection.Row > 0 ? Text("Row ", injection.Row, " of the injection log")
                           : std::string("The injection log");
}

/// The mass of `releases` in each step from `source.First` on. A well shows a release at the first
/// sample after it, half a step later on average.
void SetRates(const std::vector<Injection>& releases, const TimeGrid& grid, Source& source)
{
  std::vector<Eigen::Array3d> spans; // Begin, length and mass.
  for (const Injection& release : releases)
  {
    const double steps = release.Duration / grid.Step, length = std::max(steps, 1.0);
    const double middle = (release.Time - grid.Start) / grid.Step + steps / 2 +
      (source.Site >= 0 ? std::min(steps, 1.0) / 2 : 0);
    if (middle - length / 2 < -LongestLead)
    {
      throw Error(RowOf(release),
        " has a release over a million steps before the record. Check its time, ",
        "or set a longer TimeStep.");
    }
    spans.emplace_back(middle - length / 2, length, release.Mass);
    source.First = std::min<double>(source.First, std::floor(spans.back()(0)) - 1);
  }
  source.Values = Vector::Zero(grid.Count - source.First);
  for (const Eigen::Array3d& span : spans)
  {
    const double end = std::min<double>(span(0) + span(1), grid.Count - 0.5);
    for (Index step = std::floor(std::min(span(0), end) + 0.5); step - 0.5 < end; ++step)
    {
      const double overlap = std::min(step + 0.5, end) - std::max(step - 0.5, span(0));
      source.Values(step - source.First) += std::max(overlap, 0.0) * span(2) / span(1);
    }
  }
}

/// The area under a curve, above its low level.
double Exposure(const Curve& curve)
{
  const Index count = curve.Size() - 1;
  return (
    (curve.Times.tail(count) - curve.Times.head(count)) * (curve.Values.tail(count) - curve.Low))
    .sum();
}

} // namespace

std::vector<bool> SitesWithKnownInputs(const Record& record, const TransportOptions& options)
{
  std::vector<bool> known(record.Names.size());
  for (const std::string& name : options.SourceSites)
  {
    const int site = PlaceIn(record.Names, name);
    if (site < 0)
    {
      throw Error("SourceSites names \"", name,
        "\", but the input has no site of that name. Check its spelling.");
    }
    known[site] = true;
  }
  std::map<std::string, bool> placed;
  for (const Injection& injection : options.Injections)
  {
    placed[injection.Site] = placed[injection.Site] || std::isfinite(injection.X + injection.Y);
  }
  for (const Injection& injection : options.Injections)
  {
    if (!(std::isfinite(injection.Time + injection.Mass + injection.Duration) &&
          injection.Mass >= 0 && injection.Duration >= 0))
    {
      throw Error(RowOf(injection), " has a release at \"", injection.Site,
        "\" without a time, or with a negative mass or duration. Correct it.");
    }
    const int site = PlaceIn(record.Names, injection.Site);
    if (site < 0 && !placed[injection.Site])
    {
      throw Error(RowOf(injection), " names \"", injection.Site,
        "\", which has neither a series nor a position. Check its spelling, or give its x and y.");
    }
    if (site >= 0 && injection.Mass > 0)
    {
      known[site] = true;
    }
  }
  return known;
}

Source SourceAtSite(const Record& record, const Observations& observed, int site, Source::Kind kind)
{
  const Curve& curve = observed.Curves[site];
  return { record.Names[observed.Sites[site]], kind, site, observed.Places.col(site), 0,
    curve.OnSteps(curve.Values, observed.LastStep()) };
}

std::vector<Source> KnownSources(const SampleReader& reader, const Observations& observed,
  const TransportOptions& options, Summary& summary)
{
  const Record& record = reader.Input;
  std::vector<Source> sources;
  for (int site = 0; site < observed.Count(); ++site)
  {
    if (PlaceIn(options.SourceSites, record.Names[observed.Sites[site]]) >= 0)
    {
      sources.push_back(SourceAtSite(record, observed, site, Source::Kind::Named));
    }
  }
  std::map<std::string, std::vector<Injection>> releases;
  for (const Injection& injection : options.Injections)
  {
    const auto isNamed = [&](const Source& source) { return source.Name == injection.Site; };
    if (std::none_of(sources.begin(), sources.end(), isNamed))
    {
      releases[injection.Site].push_back(injection);
    }
  }
  double heaviest = 0, widest = 0;
  for (const auto& [name, own] : releases)
  {
    const int site = PlaceIn(record.Names, name);
    Source source{ name, Source::Kind::Logged, CurveOf(observed, site), {}, 0, {} };
    const auto placed = std::find_if(own.begin(), own.end(),
      [](const Injection& release) { return std::isfinite(release.X + release.Y); });
    source.Place = reader.Frame.ToMap(source.Site >= 0 || placed == own.end()
        ? Eigen::Vector3d(record.Positions.col(site))
        : Eigen::Vector3d(placed->X, placed->Y, placed->Z));
    SetRates(own, observed.Grid, source);
    if (source.Values.sum() > 0 && source.Place.head<2>().allFinite())
    {
      heaviest = std::max(heaviest, source.Values.sum());
      sources.push_back(std::move(source));
    }
    else
    {
      summary.Warnings.push_back(Text("The releases at ", name,
        " do not count: they have no mass or no position, or come after the record."));
    }
  }
  // No well tells the concentration at a place without a series. It starts at a few times the
  // wells'.
  for (const Curve& curve : observed.Curves)
  {
    widest = std::max(widest, 4 * Exposure(curve));
  }
  for (Source& source : sources)
  {
    if (source.Known == Source::Kind::Logged)
    {
      source.MassPerValue = heaviest / (widest > 0 ? widest : 1);
      source.Values /= source.MassPerValue;
    }
  }
  return sources;
}

} // namespace multiscale
