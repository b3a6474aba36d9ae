// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/ModelFitter.h"

#include "Solver/Core/Archive.h"
#include "Solver/Evaluate/Growth.h"
#include "Solver/Paper/Selection.h"

#include <algorithm>
#include <utility>

namespace multiscale
{
namespace
{

/// Tracer does not stop at a component's border, so B joins each site to this many nearest ones
/// wherever they belong. The paper's start keeps the paper's rule.
constexpr int BorderingSources = 24;

/// The part of what the user knows that these methods can use.
TransportOptions KnownEdges(const Options& options)
{
  TransportOptions known;
  known.Head = options.Transport.Head;
  known.ForbiddenEdges = options.Transport.ForbiddenEdges;
  known.RequiredEdges = options.Transport.RequiredEdges;
  return known;
}

/// x has seen the present, and so takes some of what the sites pass on. Kernels of negative gain
/// only give that back, and would make a release lower the concentrations.
void DropNegativeKernels(Network& local)
{
  std::vector<Edge>& edges = local.Edges;
  edges.erase(std::remove_if(edges.begin(), edges.end(),
                [](const Edge& edge) { return !edge.Drawn && edge.Kernel.sum() < 0; }),
    edges.end());
}

void MakeStable(Network& network, const char* name, const char* penalty, Summary& summary)
{
  if (DampIfUnstable(network))
  {
    summary.Warnings.push_back(Text("The fitted ", name,
      " dynamics were unstable, and have been "
      "damped. Remove trends from the record, or raise ",
      penalty, "."));
  }
}

/// Fits the kernels between sites, after choosing lambda 4 if that is negative.
void FitSites(LocalKernels& local, PaperOptions& paper, Monitor& monitor, double from, double until,
  Summary& summary)
{
  if (paper.LocalPenalty < 0)
  {
    monitor.Stage("Choosing LocalPenalty", from + 0.7 * (until - from));
    paper.LocalPenalty = local.ChoosePenalty(paper.Folds, monitor, summary);
  }
  monitor.Stage("Fitting the local kernels", until);
  local.Fit(paper.LocalPenalty, monitor);
}

void NoteDescent(const Summary& descent, Summary& summary)
{
  summary.Append(descent);
  summary.Iterations = descent.Iterations;
  summary.Objective = descent.Objective;
  summary.Outcome = descent.Outcome;
  summary.Reason = summary.Outcome == Termination::Converged
    ? "An iteration lowered the objective by less than Tolerance."
    : Text("The objective was still falling after ", summary.Iterations,
        " iterations. Raise MaximumIterations to go on.");
}

/// The settings on which a GlobalFit depends.
Bytes GlobalKey(const Options& options)
{
  PaperOptions paper = options.Paper;
  paper.LocalPenalty = paper.CandidateSources = 0;
  return PackAll(options.Method, options.NumberOfComponents, options.GlobalLags, options.LocalLags,
    options.Seed, options.ComputeErrors, paper);
}

Bytes LocalKey(const Options& options)
{
  return PackAll(
    options.Method, options.LocalLags, options.Paper.CandidateSources, KnownEdges(options));
}

} // namespace

void ModelFitter::Fit(Options& options, Monitor& monitor, double until, Result& result)
{
  const Knowledge knowledge(this->Input, this->Settled, KnownEdges(options));
  if (options.Method == FitMethod::FlatVar)
  {
    this->FitFlat(knowledge, options, monitor, until, result);
  }
  else
  {
    this->FitTwoScales(knowledge, options, monitor, until, result);
  }
  MakeStable(result.Model.Global, "global", "GlobalPenalty", result.Summary);
  MakeStable(result.Model.Local, "local", "LocalPenalty", result.Summary);
}

void ModelFitter::FitFlat(
  const Knowledge& knowledge, Options& options, Monitor& monitor, double until, Result& result)
{
  const PreparedRecord& record = this->Settled;
  PaperOptions& paper = options.Paper;
  LocalKernels& local = this->Local.Get(LocalKey(options), monitor,
    [&]
    {
      return LocalKernels(record.Values,
        CandidateSources(record.Positions, {}, paper.CandidateSources, 0, knowledge),
        options.LocalLags);
    });
  FitSites(local, paper, monitor, 0.1 * until, until, result.Summary);
  result.Model.Local = local.Conclude(paper.LocalPenalty, Vector::Zero(record.Values.cols()),
    options.Replicates, options.Seed, result.Summary);
  const bool solved = local.Unsettled() == 0;
  result.Summary.Outcome = solved ? Termination::Converged : Termination::IterationLimit;
  result.Summary.Reason = solved
    ? "The group LASSO has been solved at every site."
    : "At some sites the group LASSO was still changing. Raise LocalPenalty.";
}

void ModelFitter::FitTwoScales(
  const Knowledge& knowledge, Options& options, Monitor& monitor, double until, Result& result)
{
  const PreparedRecord& record = this->Settled;
  const double selected = 0.75 * until, middle = 0.925 * until;
  const GlobalFit& global = this->Global.Get(GlobalKey(options), monitor,
    [&]
    {
      this->Local.Forget();
      Options chosen = options;
      Summary notes;
      SelectSettings(record, this->Speed, chosen, monitor, 0.1 * until, selected, notes);
      monitor.Stage("Fitting the components", middle);
      return GlobalFit(record, chosen, notes, monitor);
    });
  PaperOptions& paper = options.Paper;
  const PaperOptions given = std::exchange(paper, global.Chosen.Paper);
  paper.LocalPenalty = given.LocalPenalty;
  paper.CandidateSources = given.CandidateSources;
  Summary& summary = result.Summary;
  NoteDescent(global.Notes, summary);

  const Components& components = global.Solution;
  LocalKernels& local = this->Local.Get(LocalKey(options), monitor,
    [&]
    {
      return LocalKernels(record.Values,
        CandidateSources(record.Positions, components.Partition(), paper.CandidateSources,
          paper.StartFrom == StartKind::KMeans ? 0 : BorderingSources, knowledge),
        options.LocalLags, components.Drive());
    });
  FitSites(local, paper, monitor, middle, until, summary);
  result.Model.Local = local.Conclude(
    paper.LocalPenalty, components.DriveVariances(), options.Replicates, options.Seed, summary);
  if (paper.StartFrom == StartKind::ConnectedSites)
  {
    DropNegativeKernels(result.Model.Local);
  }
  components.Conclude(options.Replicates, result);
}

} // namespace multiscale
