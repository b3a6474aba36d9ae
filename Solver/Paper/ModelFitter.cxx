// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/ModelFitter.h"

#include "Solver/Core/Archive.h"
#include "Solver/Evaluate/Growth.h"
#include "Solver/Paper/Selection.h"

#include <utility>

namespace multiscale
{
namespace
{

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
  return PackAll(options.Method, options.LocalLags, options.Paper.CandidateSources);
}

} // namespace

void ModelFitter::Fit(Options& options, Monitor& monitor, double until, Result& result)
{
  if (options.Method == FitMethod::FlatVar)
  {
    this->FitFlat(options, monitor, until, result);
  }
  else
  {
    this->FitTwoScales(options, monitor, until, result);
  }
  MakeStable(result.Model.Global, "global", "GlobalPenalty", result.Summary);
  MakeStable(result.Model.Local, "local", "LocalPenalty", result.Summary);
}

void ModelFitter::FitFlat(Options& options, Monitor& monitor, double until, Result& result)
{
  const PreparedRecord& record = this->Settled;
  PaperOptions& paper = options.Paper;
  LocalKernels& local = this->Local.Get(LocalKey(options), monitor,
    [&]
    {
      return LocalKernels(record.Values,
        CandidateSources(record.Positions, {}, paper.CandidateSources), options.LocalLags);
    });
  FitSites(local, paper, monitor, 0.1 * until, until, result.Summary);
  result.Model.Local =
    local.Conclude(paper.LocalPenalty, Vector::Zero(record.Values.cols()), result.Summary);
  const bool solved = local.Unsettled() == 0;
  result.Summary.Outcome = solved ? Termination::Converged : Termination::IterationLimit;
  result.Summary.Reason = solved
    ? "The group LASSO has been solved at every site."
    : "At some sites the group LASSO was still changing. Raise LocalPenalty.";
}

void ModelFitter::FitTwoScales(Options& options, Monitor& monitor, double until, Result& result)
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
        CandidateSources(record.Positions, components.Partition(), paper.CandidateSources),
        options.LocalLags, components.Drive());
    });
  FitSites(local, paper, monitor, middle, until, summary);
  result.Model.Local = local.Conclude(paper.LocalPenalty, components.DriveVariances(), summary);
  components.Conclude(result);
}

} // namespace multiscale
