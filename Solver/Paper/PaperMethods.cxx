// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/PaperMethods.h"

#include "Solver/Core/Quiet.h"
#include "Solver/Evaluate/Errors.h"
#include "Solver/Evaluate/Growth.h"
#include "Solver/Paper/Components.h"
#include "Solver/Paper/LocalKernels.h"
#include "Solver/Paper/Selection.h"
#include "Solver/Paper/Settings.h"
#include "Solver/Prepare/Settled.h"
#include "Solver/Statistics/Filtering.h"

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

void FitFlat(const PreparedRecord& record, Options& options, Monitor& monitor, double from,
  double until, Result& result)
{
  LocalKernels local(record.Values,
    CandidateSources(record.Positions, {}, options.Paper.CandidateSources), options.LocalLags);
  FitSites(local, options.Paper, monitor, from, until, result.Summary);
  result.Model.Local =
    local.Conclude(options.Paper.LocalPenalty, Vector::Zero(record.Values.cols()), result.Summary);
  result.Summary.Outcome = Termination::Converged;
  result.Summary.Reason = "The group LASSO has been solved at every site.";
}

void FitTwoScales(const PreparedRecord& record, Options& options, Monitor& monitor, double from,
  double until, Result& result)
{
  const double middle = from + 0.7 * (until - from);
  Summary& summary = result.Summary;
  PaperOptions& paper = options.Paper;
  monitor.Stage("Fitting the components", middle);
  Components components(record, options, monitor, summary);
  summary.Reason = summary.Outcome == Termination::Converged
    ? "An iteration lowered the objective by less than Tolerance."
    : Text("The objective was still falling after ", summary.Iterations,
        " iterations. Raise MaximumIterations to go on.");

  LocalKernels local(record.Values,
    CandidateSources(record.Positions, components.Partition(), paper.CandidateSources),
    options.LocalLags, components.Drive());
  FitSites(local, paper, monitor, middle, until, summary);
  result.Model.Local = local.Conclude(paper.LocalPenalty, components.DriveVariances(), summary);
  components.Conclude(result);
}

/// Its stages take the monitor from fraction `from` to `until`.
void FitModel(const PreparedRecord& record, Options& options, Monitor& monitor, double from,
  double until, Result& result)
{
  (options.Method == FitMethod::FlatVar ? FitFlat : FitTwoScales)(
    record, options, monitor, from, until, result);
  MakeStable(result.Model.Global, "global", "GlobalPenalty", result.Summary);
  MakeStable(result.Model.Local, "local", "LocalPenalty", result.Summary);
}

void NoteFoldErrors(
  const PreparedRecord& record, Options options, Monitor& monitor, Summary& summary)
{
  monitor.Stage("Measuring the errors", 1);
  options.ComputeErrors = false;
  const FoldFitter fit = [&](const PreparedRecord& training)
  {
    Monitor quiet = Quiet(monitor);
    Result fold;
    FitModel(training, options, quiet, 0, 1, fold);
    return fold.Model;
  };
  NoteErrors(record, options.Paper.Folds, fit, monitor, summary);
}

} // namespace

void FitPaperMethod(
  const PreparedRecord& record, const Options& options, Monitor& monitor, Result& result)
{
  CheckSettings(options);
  Summary& summary = result.Summary;
  const bool flat = options.Method == FitMethod::FlatVar;
  const Index first = options.Paper.SkipStartUp ? EndOfStartUp(record.Values) : 0;
  const PreparedRecord settled = Settled(record, first);

  summary.Note("StartUpSteps", first);

  Options chosen = options;
  const Travel travel = SurveyTravel(settled.Values, settled.Positions);
  ChooseSizes(settled.Values, travel, chosen, summary);
  const double end = options.ComputeErrors ? 0.6 : 1, selected = (flat ? 0.1 : 0.75) * end;
  if (!flat)
  {
    SelectSettings(settled, travel.Speed, chosen, monitor, 0.1 * end, selected, summary);
  }
  FitModel(settled, chosen, monitor, selected, end, result);
  NoteSettings(chosen, summary);
  result.Latent = Unsettled(result.Latent, record.Values.rows());
  if (options.ComputeErrors)
  {
    NoteFoldErrors(settled, chosen, monitor, summary);
  }
}

} // namespace multiscale
