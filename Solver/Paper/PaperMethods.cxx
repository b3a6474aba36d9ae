// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/PaperMethods.h"

#include "Solver/Evaluate/Errors.h"
#include "Solver/Evaluate/Growth.h"
#include "Solver/Paper/Components.h"
#include "Solver/Paper/LocalKernels.h"
#include "Solver/Paper/Selection.h"
#include "Solver/Paper/Settings.h"
#include "Solver/Statistics/Filtering.h"

namespace multiscale
{
namespace
{

/// The record from row `first` on, centred again.
PreparedRecord From(const PreparedRecord& record, Index first)
{
  PreparedRecord rest;
  rest.Values = record.Values.bottomRows(record.Values.rows() - first);
  rest.Positions = record.Positions;
  rest.TimeStep = record.TimeStep;
  for (auto column : rest.Values.colwise())
  {
    column.array() -= ZeroFilled(column).sum() / std::max(Presence(column).sum(), 1.0F);
  }
  return rest;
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

void NoteOutcome(Termination outcome, const Options& options, Summary& summary)
{
  summary.Outcome = outcome;
  if (summary.Outcome == Termination::IterationLimit)
  {
    summary.Reason = Text("The objective was still falling after ", summary.Iterations,
      " iterations. Raise MaximumIterations to go on.");
  }
  else
  {
    summary.Reason = options.Method == FitMethod::FlatVar
      ? "The optimality conditions hold."
      : "An iteration lowered the objective by less than Tolerance.";
  }
}

/// Fits the components, if the method has any, and then the sites. It chooses lambda 4 if that is
/// negative. Its stages take the monitor from fraction `from` to `until`.
void FitModel(const PreparedRecord& record, Options& options, Monitor& monitor, double from,
  double until, Result& result)
{
  Model& model = result.Model;
  Summary& summary = result.Summary;
  Components components;
  components.Fit.Membership.resize(record.Values.cols(), 0);
  components.Fit.Outcome = Termination::Converged;
  Series drive;
  model.ComponentsDriveSites = options.Method != FitMethod::FlatVar;
  if (model.ComponentsDriveSites)
  {
    from = (from + until) / 2;
    monitor.Stage("Fitting the components", from);
    components = FitComponents(record, options, monitor, summary);
    drive = components.Fit.Latent * components.Fit.Membership.transpose().cast<float>();
    summary.Note("GlobalKernels", components.Fit.Global.Edges.size());
  }
  LocalKernels local(record.Values, std::move(drive),
    CandidateSources(record.Positions, components.Partition, options.Paper.CandidateSources),
    options.LocalLags);
  if (options.Paper.LocalPenalty < 0)
  {
    monitor.Stage("Choosing LocalPenalty", from + 0.7 * (until - from));
    options.Paper.LocalPenalty = local.ChoosePenalty(options.Paper.Folds, monitor, summary);
  }
  monitor.Stage("Fitting the local kernels", until);
  model.Local = local.Fit(options.Paper.LocalPenalty, monitor, summary);

  model.Global = std::move(components.Fit.Global);
  model.Membership = std::move(components.Fit.Membership);
  model.Component = std::move(components.Partition);
  model.Component.resize(record.Values.cols(), -1);
  // The residuals were taken from the most likely x, which has absorbed some of the noise.
  for (Index site = 0; site < model.Membership.rows(); ++site)
  {
    const auto shares = model.Membership.row(site);
    model.Local.Nodes[site].InnovationVariance += shares.dot(shares * components.Fit.Uncertainty);
  }
  MakeStable(model.Global, "global", "GlobalPenalty", summary);
  MakeStable(model.Local, "local", "LocalPenalty", summary);
  result.Latent = std::move(components.Fit.Latent);
  NoteOutcome(components.Fit.Outcome, options, summary);
}

void NoteFoldErrors(
  const PreparedRecord& record, Options options, Monitor& monitor, Summary& summary)
{
  monitor.Stage("Measuring the errors", 1);
  const FoldFitter fit = [&](const PreparedRecord& training)
  {
    Monitor quiet(
      [&](const Progress&)
      {
        monitor.Advance(0);
        return Verdict::Continue;
      });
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
  const PreparedRecord settled = From(record, first);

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
  Series latent = Series::Zero(record.Values.rows(), result.Latent.cols());
  latent.bottomRows(result.Latent.rows()) = result.Latent;
  result.Latent = std::move(latent);
  if (options.ComputeErrors)
  {
    NoteFoldErrors(settled, chosen, monitor, summary);
  }
}

} // namespace multiscale
