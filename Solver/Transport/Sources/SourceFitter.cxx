// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/SourceFitter.h"

#include "Solver/Core/Archive.h"
#include "Solver/Field/ConnectionEdge.h"
#include "Solver/Geometry/Positions.h"
#include "Solver/Model/River.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Filtering.h"
#include "Solver/Transport/Components/Components.h"
#include "Solver/Transport/Search/Knowledge.h"
#include "Solver/Transport/Sources/Find/KnownSources.h"
#include "Solver/Transport/Sources/Find/OwnInputs.h"
#include "Solver/Transport/Sources/Paths.h"
#include "Solver/Transport/Sources/Replicates.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// The sources that were found are not the story if they leave this share of a usual curve.
/// A field has more to show for itself, and a gradient that wobbles leaves more.
constexpr double MostShareLeft = 0.06;
constexpr double MostShareLeftInField = 0.3;

/// Whether a setting asks for something that only the regression does.
bool AsksForRegression(const Options& options)
{
  const TransportOptions& transport = options.Transport;
  return options.Preparation.LogTransform || options.Preparation.Period > 0 ||
    !transport.ForcingSeries.empty() || transport.Differencing == Choice::Yes;
}

/// The fitted curves on the record's grid. They have neither gaps nor noise, as components need
/// them.
PreparedRecord FittedSeries(
  const SourceModel& model, const Record& record, const Observations& observed)
{
  const std::vector<int>& sites = observed.Sites;
  const Index count = sites.size();
  const TimeGrid& grid = observed.Shown;
  const Eigen::ArrayXd times =
    grid.Start + grid.Step * Eigen::ArrayXd::LinSpaced(grid.Count, 0, grid.Count - 1);
  PreparedRecord series{ Series(grid.Count, count), {}, Vector(count), Vector(count), sites,
    CartesianPositions(record.Positions(Eigen::all, sites), record.Geographic), {}, grid.Start,
    grid.Step };
  ParallelFor(count,
    [&](Index column)
    {
      const Eigen::ArrayXd values = model.CurveAt(sites[column], times).col(0);
      series.Mean(column) = values.mean();
      series.Scale(column) =
        std::hypot(std::sqrt(Variance(values)), model.Misfit(sites[column]), 1e-6 * model.Unit);
      series.Values.col(column) =
        ((values - series.Mean(column)) / series.Scale(column)).cast<float>();
    });
  return series;
}

Network LocalNetwork(const SourceModel& model, const PreparedRecord& series, const Knowledge& known)
{
  const std::vector<int>& sites = series.Sites;
  const double step = series.TimeStep / model.Step;
  std::vector<int> columns(model.Arrivals.size(), -1);
  Network network;
  for (const int site : sites)
  {
    columns[site] = network.Nodes.size();
    const double kept = model.Kept(model.Places.col(site), step);
    // Components are judged by what equal releases at all sites would do.
    const double release = (1 - kept) * model.Unit / series.Scale(columns[site]);
    network.Nodes.push_back(
      { {}, Vector::Constant(kept > 0 ? 1 : 0, kept), release * release, {} });
  }
  std::vector<std::pair<int, int>> required;
  for (const auto& [source, target] : known.RequiredPairs())
  {
    required.emplace_back(sites[source], sites[target]);
  }
  const auto allowed = [&](int from, int to) { return known.Allows(columns[from], columns[to]); };
  for (const Reach& reach : TracePaths(model, sites, allowed, required))
  {
    const int from = columns[reach.From], to = columns[reach.To];
    network.Edges.push_back(
      EdgeOf(reach.Passing, from, to, step, series.Scale(from) / series.Scale(to)));
    network.Edges.back().Confidence = reach.Confidence;
  }
  return network;
}

void NoteSources(const SourceSearch& fit, Summary& summary)
{
  constexpr std::array kinds{ "Logged", "Named", "Found at this site",
    "Found at a place without a series" };
  summary.Note("Flow field", fit.Best.Flow ? "Yes" : "No");
  for (const Source& source : fit.Best.Sources)
  {
    summary.Note("Source: " + source.Name, kinds[static_cast<int>(source.Known)]);
  }
  summary.Note("Unexplained share of a usual curve", fit.Best.ShareLeft());
}

} // namespace

struct SourceFitter::Analysis
{
  Analysis(const Record& record, const Options& options, Monitor& monitor)
    : Reader(record, options.Preparation)
  {
    const TransportOptions& transport = options.Transport;
    const std::vector<bool> known = SitesWithKnownInputs(record, transport);
    const bool told = !transport.Injections.empty() || !transport.SourceSites.empty();
    const bool automatic =
      transport.TracerTest == Choice::Automatic && !SampledInPassing(this->Reader);
    monitor.Stage("Looking for sources", 0.02);
    if (transport.TracerTest == Choice::No ||
      (automatic &&
        ((!told && AsksForRegression(options)) || HaveOwnInputs(this->Reader, known, monitor))))
    {
      return;
    }
    this->Fitted = std::make_unique<SourceSearch>(this->Reader, options, monitor, 0.85);
    if (automatic && !told &&
      (this->Fitted->Best.ShareLeft() >
          (this->Fitted->Best.Flow ? MostShareLeftInField : MostShareLeft) ||
        this->Fitted->FieldFailed))
    {
      this->Fitted.reset();
    }
  }

  SampleReader Reader;
  std::unique_ptr<SourceSearch> Fitted;
};

SourceFitter::SourceFitter(const Record& record)
  : Input(record)
{
}

SourceFitter::~SourceFitter() = default;

std::optional<PreparedRecord> SourceFitter::Fit(
  const Options& options, Monitor& monitor, Result& result)
{
  const Analysis& analysis =
    this->Analysed.Get(PackAll(options.Preparation, options.Transport, options.Network), monitor,
      [&] { return Analysis(this->Input, options, monitor); });
  if (!analysis.Fitted)
  {
    if (!options.Transport.Injections.empty())
    {
      result.Summary.Warnings.emplace_back(
        "The regression among sites finds releases by itself, and does not "
        "use the injection log. Set TracerTest to Yes to fit the logged releases.");
    }
    return std::nullopt;
  }
  const SourceSearch& fit = *analysis.Fitted;
  result.Summary.Append(fit.Remarks);
  if (AsksForRegression(options))
  {
    result.Summary.Warnings.emplace_back(
      "LogTransform, Period, Differencing and ForcingSeries have no effect "
      "on a record with few sources. Set TracerTest to No to use them.");
  }
  if (options.ComputeErrors)
  {
    result.Summary.Warnings.emplace_back(
      "A record with few sources has no folds to hold out, so ComputeErrors "
      "has no effect. The summary gives the unexplained share of a usual curve.");
  }
  monitor.Stage("Tracing the paths", 0.9);
  Options chosen = options;
  chosen.Replicates = options.Replicates > 0 && monitor.ShouldFinish() ? 0 : options.Replicates;
  const auto model = std::make_shared<const SourceModel>(
    ModelOf(fit, analysis.Reader, chosen.Replicates, options.Seed));
  PreparedRecord series = FittedSeries(*model, this->Input, fit.Observed);
  result.Model.Sources = model;
  result.Model.Local =
    LocalNetwork(*model, series, Knowledge(this->Input, series, options.Transport));
  if (options.Network == NetworkKind::River)
  {
    DrawAsRiver(result.Model.Local, series.Positions);
  }

  monitor.Stage("Fitting the components", 1);
  chosen.LocalLags = MaximumLags;
  FitComponents(series.Values, series, chosen, monitor, result);
  result.Summary.Note("Replicates", chosen.Replicates);
  result.Summary.Note("TracerTest", "Yes");
  NoteSources(fit, result.Summary);
  return series;
}

} // namespace multiscale
