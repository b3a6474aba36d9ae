// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/LocalGraph.h"

#include "Solver/Core/Neighbours.h"
#include "Solver/Core/Parallel.h"
#include "Solver/Model/Stability.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Transport/Orientation.h"
#include "Solver/Transport/Residuals.h"
#include "Solver/Transport/RiverFit.h"
#include "Solver/Transport/SiteGraph.h"
#include "Solver/Transport/TracerTest.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// Longer records are not taken for tracer tests, unless there is a log or the user says so.
constexpr Index LongestUnannouncedTest = 1000;
constexpr Index LongestTest = 2000;

/// What a link loses of its log odds on a record with common drivers or a raised price. Local rain
/// and the like remain there, and look like weak links.
constexpr double ConfoundedHandicap = 5.5;

/// In units of the map's size, and rounded, so that neither their unit nor their origin can tip the
/// search where it is in doubt.
Points Normalised(const Points& positions)
{
  constexpr double Ticks = 1 << 22;
  return (positions * (Ticks / (positions.cwiseAbs().maxCoeff() + 1e-300))).array().round() / Ticks;
}

Choice YesOrNo(bool yes)
{
  return yes ? Choice::Yes : Choice::No;
}

/// The curves of all sites if the record is a tracer test, else none.
std::vector<Curve> ReadTracerTest(const Series& values, const Knowledge& knowledge, Choice choice)
{
  const bool logged = !knowledge.Releases.empty();
  if (choice == Choice::Yes && values.rows() > LongestTest)
  {
    throw Error("A tracer test may have up to ", LongestTest, " steps, but this record has ",
      values.rows(), ". Set a longer TimeStep or a TimeWindow.");
  }
  const Index longest = logged || choice == Choice::Yes ? LongestTest : LongestUnannouncedTest;
  std::vector<Curve> curves(choice == Choice::No || values.rows() > longest ? 0 : values.cols());
  ParallelFor(curves.size(),
    [&](Index site)
    {
      curves[site] = ReadCurve(values.col(site));
      curves[site].Release = logged ? knowledge.Releases[site] : curves[site].Release;
    });
  return choice == Choice::Yes || LookLikeTracerTest(curves) ? curves : std::vector<Curve>();
}

/// The user's lags, if the record can bear them, else those that hold the usual kernel.
int ChooseLags(int given, Index steps, int usualLag, bool sameStep, Summary& remarks)
{
  RequireStepsForLags("LocalLags", given, steps);
  if (steps < std::max(10 * given, 100))
  {
    remarks.Warnings.push_back(Text("The record has only ", steps,
      " steps, so only strong edges are found, and their kernels are poorly determined."));
  }
  // With lag 0 these fill whole vector registers.
  int lags = sameStep ? 23 : 95;
  while (lags < 2 * usualLag && 2 * lags < MaximumLags)
  {
    lags = 2 * lags + 1;
  }
  return given > 0 ? given : std::clamp<Index>(steps / 6, 2, lags);
}

/// The steps that the two kinds of record share, once their links are known.
struct Job
{
  const PreparedRecord& Prepared;
  Points Positions;
  Knowledge Known;
  Monitor& Progress;
  double Until;
  LocalGraph Graph;

  bool IsRiver() const { return this->Graph.Chosen.Network == NetworkKind::River; }

  void BeginFitting() const
  {
    this->Progress.Stage(
      "Fitting the sites", this->Until * (this->Graph.Chosen.Replicates > 0 ? 0.85 : 1));
  }

  void Conclude(const Series& values, const std::vector<TargetFit>& fits, const ShapeGrid& grid,
    const Drawing& drawing, const std::function<Residuals(int)>& residualsOf)
  {
    Options& chosen = this->Graph.Chosen;
    chosen.LocalLags = grid.Lags;
    chosen.Replicates =
      chosen.Replicates > 0 && this->Progress.ShouldFinish() ? 0 : chosen.Replicates;
    std::vector<TargetReplicates> replicates;
    if (chosen.Replicates > 0)
    {
      this->Progress.Stage("Bootstrapping", this->Until);
      replicates = Bootstrap(values, fits, grid, residualsOf,
        { chosen.Replicates, chosen.Seed, drawing.LeastLogOdds }, this->Progress);
    }
    this->Graph.Sites = drawing.Draw(fits, replicates, this->Known);
    if (const int weakened = Stabilise(this->Graph.Sites); weakened > 0)
    {
      this->Graph.Remarks.Note("Edges weakened for stability", weakened);
    }
  }
};

void FitTracerTest(const std::vector<Curve>& curves, Job& job)
{
  const Options& options = job.Graph.Chosen;
  const Points& positions = job.Positions;
  const Index steps = job.Prepared.Values.rows();
  const Index lags =
    options.LocalLags > 0 ? options.LocalLags : std::min<Index>(0.6 * steps, MaximumLags);
  const ShapeGrid grid(std::min(lags, steps - 1), false);
  const TracerTest test(curves, positions, grid);
  const auto fitPools = [&](const std::vector<SourcePool>& some)
  { return test.Fit(some, job.Progress); };

  job.BeginFitting();
  const std::vector<SourcePool> pools =
    test.Narrow(job.Known.Pools(NearestNeighbours(positions, options.Transport.Neighbours)));
  std::vector<TargetFit> fits = fitPools(pools);
  const Drawing drawing{ test.Scale };
  if (job.IsRiver())
  {
    fits = ConfineToRiver(fits, drawing, job.Known, positions, fitPools);
  }
  job.Conclude(
    test.Values, fits, grid, drawing, [&](int site) { return test.ResidualsOf(site, fits[site]); });
  job.Graph.Remarks.Warnings.emplace_back(
    "This record was fitted as a tracer test. Almost any early curve explains a later one, so its "
    "links are poorly determined: they rest on nearness and on a common speed.");
}

void NoteConditioning(const Diagnosis& diagnosis, const ConditionedRecord& record, Job& job)
{
  TransportOptions& chosen = job.Graph.Chosen.Transport;
  chosen.Differencing = YesOrNo(record.Differenced);
  chosen.SameStepTravel = YesOrNo(record.SameStep);
  chosen.CommonDrivers = record.CommonDrivers;
  job.Graph.StartUp = diagnosis.StartUp;
  Summary& remarks = job.Graph.Remarks;
  remarks.Note("StartUpSteps", diagnosis.StartUp);
  remarks.Note("Variance steadied", record.Steadied() ? "Yes" : "No");
  for (const double frequency : diagnosis.Cycles)
  {
    remarks.Note("Period of a shared cycle", job.Prepared.TimeStep / frequency);
  }
}

void FitLongRecord(Job& job)
{
  Options& options = job.Graph.Chosen;
  const Points& positions = job.Positions;
  const Diagnosis diagnosis = Diagnose(job.Prepared);
  const ConditionedRecord record =
    Condition(job.Prepared, diagnosis, job.Known.Forcing, options.Transport, job.Progress);
  NoteConditioning(diagnosis, record, job);
  const ShapeGrid grid(ChooseLags(options.LocalLags, job.Prepared.Values.rows(), diagnosis.UsualLag,
                         record.SameStep, job.Graph.Remarks),
    record.SameStep);
  const auto neighbours = NearestNeighbours(positions, options.Transport.Neighbours);
  if (record.SameStep)
  {
    job.Known.Order(Lateness(record.Values, neighbours));
  }

  job.BeginFitting();
  SiteGraph graph(record, positions, grid, job.Known, options.Transport, job.Progress);
  const std::vector<SourcePool> pools = job.Known.Pools(neighbours);
  std::vector<TargetFit> fits =
    graph.Fit(pools, options.Transport.Neighbours + 1 < positions.cols());
  options.Transport.EdgePrice = graph.Price;
  options.Transport.SlowDrivers = graph.SlowDriverCount;

  const bool confounded = record.CommonDrivers > 0 || graph.Price > OrdinaryPrice ||
    (record.Steadied() && graph.SlowDriverCount > 0);
  const Drawing drawing{ record.Scale, record.Differenced,
    LeastLogOdds(fits, confounded ? ConfoundedHandicap : 0), !confounded };
  if (job.IsRiver())
  {
    fits = ConfineToRiver(fits, drawing, job.Known, positions,
      [&](const std::vector<SourcePool>& some) { return graph.Fit(some, false); });
  }
  if (record.Steadied())
  {
    ParallelFor(fits.size(), [&](Index site) { RefitGains(record.Unsteadied, site, fits[site]); });
  }
  job.Conclude(record.Steadied() ? record.Unsteadied : record.Values, fits, grid, drawing,
    [&](int site)
    {
      return record.Steadied() ? WeightedResiduals(record.Unsteadied, site, fits[site])
                               : ScoredResiduals(graph.Statistics(), site, fits[site]);
    });
}

} // namespace

void RequireStepsForLags(const char* setting, int lags, Index steps)
{
  if (3 * lags > steps)
  {
    throw Error(setting, " is ", lags, ", which needs at least ", 3 * lags,
      " steps, but the record has ", steps, ". Lower it, or set it to 0.");
  }
}

LocalGraph FitLocalGraph(const Record& record, const PreparedRecord& prepared,
  const Options& options, Monitor& monitor, double until)
{
  // The series, their spectra and masks; then some fifty covariances and the replicates per site.
  RequireMemory(sizeof(float) * prepared.Values.cols() *
      (5.0 * prepared.Values.rows() + 100.0 * options.LocalLags + 30.0 * options.Replicates),
    "The fit");
  monitor.Stage("Examining the series", 0.1 * until);
  Job job{ prepared, Normalised(prepared.Positions), Knowledge(record, prepared, options.Transport),
    monitor, until, { {}, 0, options, {} } };
  const std::vector<Curve> curves =
    ReadTracerTest(prepared.Values, job.Known, options.Transport.TracerTest);
  job.Graph.Chosen.Transport.TracerTest = YesOrNo(!curves.empty());
  if (curves.empty())
  {
    FitLongRecord(job);
  }
  else
  {
    FitTracerTest(curves, job);
  }
  return std::move(job.Graph);
}

} // namespace multiscale
