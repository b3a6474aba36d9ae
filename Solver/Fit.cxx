// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Fit.h"

#include "Solver/Core/Archive.h"
#include "Solver/Core/Memo.h"
#include "Solver/Field/SourceModel.h"
#include "Solver/Geometry/Longitudes.h"
#include "Solver/Model/River.h"
#include "Solver/Model/Validation.h"
#include "Solver/Model/Velocity.h"
#include "Solver/Paper/PaperMethods.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Prepare/Arrange.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Transport/RegressionFitter.h"
#include "Solver/Transport/Sources/SourceFitter.h"

#include <algorithm>
#include <cmath>
#include <new>
#include <tuple>

namespace multiscale
{
namespace
{

/// A vector on the Earth's axes as east, north and up at a geographic position.
Eigen::Vector3d EastNorthUp(const Eigen::Vector3d& vector, const Eigen::Vector3d& position)
{
  const double longitude = position.x() * Pi / 180, latitude = position.y() * Pi / 180;
  const double outward = std::cos(longitude) * vector.x() + std::sin(longitude) * vector.y();
  return { std::cos(longitude) * vector.y() - std::sin(longitude) * vector.x(),
    std::cos(latitude) * vector.z() - std::sin(latitude) * outward,
    std::cos(latitude) * outward + std::sin(latitude) * vector.z() };
}

/// Extends a model of the prepared columns to all sites of the record.
Model ForAllSites(Model fitted, const PreparedRecord& prepared, const Record& record)
{
  const Index sites = record.Positions.cols();
  const Points velocity = EstimateVelocity(fitted.Local, prepared.Positions);
  Model model;
  model.Names = record.Names;
  model.Positions = record.Geographic ? InOnePiece(record.Positions) : record.Positions;
  model.Geographic = record.Geographic;
  model.TimeStep = prepared.TimeStep;
  model.TimeUnit = record.TimeUnit;
  model.Mean = Vector::Zero(sites);
  model.Scale = Vector::Ones(sites);
  model.Local.Nodes.resize(sites);
  model.Local.Edges = std::move(fitted.Local.Edges);
  model.Global = std::move(fitted.Global);
  model.Membership = Matrix::Zero(sites, model.Global.Nodes.size());
  model.Component.assign(sites, -1);
  model.ComponentsDriveSites = fitted.ComponentsDriveSites;
  model.Velocity = Points::Zero(3, sites);
  for (std::size_t column = 0; column < prepared.Sites.size(); ++column)
  {
    const int site = prepared.Sites[column];
    // A method that standardises the series anew brings its own units.
    model.Mean(site) = (fitted.Mean.size() > 0 ? fitted.Mean : prepared.Mean)(column);
    model.Scale(site) = (fitted.Scale.size() > 0 ? fitted.Scale : prepared.Scale)(column);
    model.Local.Nodes[site] = std::move(fitted.Local.Nodes[column]);
    model.Velocity.col(site) = record.Geographic
      ? EastNorthUp(velocity.col(column), record.Positions.col(site))
      : velocity.col(column);
    if (!model.Global.Nodes.empty())
    {
      model.Membership.row(site) = fitted.Membership.row(column);
      model.Component[site] = fitted.Component[column];
    }
  }
  model.Sources = std::move(fitted.Sources);
  if (model.Sources && !model.Sources->Field.IsEmpty())
  {
    model.Velocity = model.Sources->Velocities() * model.TimeStep;
  }
  for (Edge& edge : model.Local.Edges)
  {
    edge.Source = prepared.Sites[edge.Source];
    edge.Target = prepared.Sites[edge.Target];
  }
  std::sort(model.Local.Edges.begin(), model.Local.Edges.end(),
    [](const Edge& a, const Edge& b)
    { return std::tie(a.Target, a.Source) < std::tie(b.Target, b.Source); });
  return model;
}

/// A record as one family of methods needs it, with the fitter of that family.
struct Workbench
{
  Workbench(const Record& record, const PrepareOptions& options, bool transport)
    : Prepared([&record, options, transport](Summary& notes)
        { return (transport ? SpreadInSpace : Gathered)(Prepare(record, options, notes)); })
    , Method(transport ? MakeRegressionFitter(record, this->Prepared)
                       : MakePaperFitter(record, this->Prepared))
  {
  }

  PreparedStore Prepared;
  std::unique_ptr<MethodFitter> Method;
};

/// By regression among the sites. Returns those that it used.
const PreparedRecord& FitByRegression(const Record& record, Memo<Workbench>& kept,
  const Options& options, Monitor& monitor, Result& result)
{
  monitor.Stage("Preparing the series", 0.02);
  const bool transport = options.Method == FitMethod::Transport;
  const Workbench& bench = kept.Get(PackAll(options.Preparation, transport), monitor,
    [&] { return Workbench(record, options.Preparation, transport); });
  const PreparedRecord& prepared = bench.Prepared.Outline();
  result.Summary.Append(bench.Prepared.Notes());
  RequireSitesForComponents(options.NumberOfComponents, prepared.Positions.cols());
  bench.Method->Fit(options, monitor, result);
  if (!transport && options.Network == NetworkKind::River)
  {
    DrawAsRiver(result.Model.Local, prepared.Positions);
  }
  return prepared;
}

void FitOrThrow(const Record& record, SourceFitter& sources, Memo<Workbench>& kept,
  const Options& options, Monitor& monitor, Result& result)
{
  const std::optional<PreparedRecord> bySources =
    options.Method == FitMethod::Transport ? sources.Fit(options, monitor, result) : std::nullopt;
  const PreparedRecord& prepared =
    bySources ? *bySources : FitByRegression(record, kept, options, monitor, result);
  result.Model = ForAllSites(std::move(result.Model), prepared, record);
  result.Model.Logarithmic = options.Preparation.LogTransform && !bySources;
  result.StartTime = prepared.StartTime;
  Validate(result.Model);
  if (OnAnyRank(monitor.FinishedEarly()))
  {
    result.Summary.Outcome = Termination::FinishedEarly;
    result.Summary.Reason = "The fit was cut short by TimeLimit or on request. This is the best "
                            "model found so far; allow more time for a better one.";
  }
  monitor.Stage("Done", 1);
  monitor.Advance(1);
}

/// No later stage then has to tell records with names from those without.
Record Named(Record record)
{
  if (record.Names.empty())
  {
    for (Index site = 0; site < record.Positions.cols(); ++site)
    {
      record.Names.push_back(std::to_string(site));
    }
  }
  return record;
}

Result Failure(Summary summary, Termination outcome, std::string reason)
{
  Result result;
  result.Summary = std::move(summary);
  result.Summary.Outcome = outcome;
  result.Summary.Reason = std::move(reason);
  return result;
}

} // namespace

Result Fit(const Record& record, const Options& options, const ProgressCallback& callback)
{
  return Fitter(record).Fit(options, callback);
}

struct Fitter::Stages
{
  explicit Stages(Record record)
    : Input(std::move(record))
  {
  }

  Record Input;
  SourceFitter Sources{ this->Input };
  Memo<Workbench> Bench;
};

Fitter::Fitter(Record record)
  : Kept(std::make_unique<Stages>(Named(std::move(record))))
{
}

Fitter::~Fitter() = default;

Result Fitter::Fit(const Options& options, const ProgressCallback& callback)
{
  Result result;
  try
  {
    Validate(options);
    Monitor monitor(callback, options.TimeLimit);
    WithThreads(options.Threads,
      [&]
      {
        FitOrThrow(
          this->Kept->Input, this->Kept->Sources, this->Kept->Bench, options, monitor, result);
      });
    return result;
  }
  catch (const Aborted& abort)
  {
    return Failure(std::move(result.Summary), Termination::Aborted, abort.what());
  }
  catch (const std::bad_alloc&)
  {
    this->Kept->Bench.Forget();
    return Failure(std::move(result.Summary), Termination::Failed,
      "The fit ran out of memory. Use fewer sites or lags, or a longer time step.");
  }
  catch (const std::exception& error)
  {
    return Failure(std::move(result.Summary), Termination::Failed, error.what());
  }
}

} // namespace multiscale
