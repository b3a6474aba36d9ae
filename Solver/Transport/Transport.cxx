// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Transport.h"

#include "Solver/Core/Quiet.h"
#include "Solver/Evaluate/Errors.h"
#include "Solver/Hierarchy/Hierarchy.h"
#include "Solver/Model/Stability.h"
#include "Solver/Prepare/Settled.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/BridgeKernels.h"
#include "Solver/Transport/LocalGraph.h"
#include "Solver/Transport/Partition.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// The user's lags, if the record can bear them, else enough for the delays of most bridges.
int ChooseGlobalLags(const std::vector<Bridge>& bridges, const Options& options, Index steps)
{
  RequireStepsForLags("GlobalLags", options.GlobalLags, steps);
  std::vector<double> delays(bridges.size());
  std::transform(
    bridges.begin(), bridges.end(), delays.begin(), [](const Bridge& b) { return b.Delay; });
  const Index enough = 4 + 2 * Quantile(delays, 0.9);
  return options.GlobalLags > 0
    ? options.GlobalLags
    : std::min<Index>({ enough, steps / 3, 2 * options.LocalLags, MaximumLags });
}

/// Partitions the sites, and runs the alternating fit from there with an edge on each bridge.
void FitComponents(const PreparedRecord& settled, Options& chosen, Monitor& monitor, Result& result)
{
  Model& model = result.Model;
  model.Component = PartitionSites(model.Local, settled.Positions, chosen.NumberOfComponents);
  const std::vector<Bridge> bridges = FindBridges(model.Local, settled.Positions, model.Component);
  chosen.GlobalLags = ChooseGlobalLags(bridges, chosen, settled.Values.rows());

  HierarchyOptions settings;
  settings.KeepPartition = true;
  Hierarchy hierarchy = FitHierarchy(
    settled.Values, model.Component, BridgeKernels(bridges, chosen.GlobalLags), settings, monitor);
  model.Global = std::move(hierarchy.Global);
  Stabilise(model.Global);
  model.Membership = std::move(hierarchy.Membership);
  chosen.NumberOfComponents = model.Membership.cols();
  result.Latent = std::move(hierarchy.Latent);
  result.Summary.Iterations = hierarchy.Objective.size();
  result.Summary.Objective = std::move(hierarchy.Objective);
}

void NoteChoices(const Options& chosen, const Summary& remarks, Summary& summary)
{
  const auto word = [](Choice choice) { return choice == Choice::Yes ? "Yes" : "No"; };
  const TransportOptions& transport = chosen.Transport;
  summary.Note("NumberOfComponents", chosen.NumberOfComponents);
  summary.Note("GlobalLags", chosen.GlobalLags);
  summary.Note("LocalLags", chosen.LocalLags);
  summary.Note("Replicates", chosen.Replicates);
  summary.Note("TracerTest", word(transport.TracerTest));
  if (transport.TracerTest == Choice::No)
  {
    summary.Note("Differencing", word(transport.Differencing));
    summary.Note("SameStepTravel", word(transport.SameStepTravel));
    summary.Note("CommonDrivers", transport.CommonDrivers);
    summary.Note("SlowDrivers", transport.SlowDrivers);
    summary.Note("EdgePrice", transport.EdgePrice);
  }
  summary.Entries.insert(summary.Entries.end(), remarks.Entries.begin(), remarks.Entries.end());
  summary.Warnings.insert(summary.Warnings.end(), remarks.Warnings.begin(), remarks.Warnings.end());
}

void NoteFoldErrors(const Record& record, const PreparedRecord& settled, Options chosen,
  Monitor& monitor, Summary& summary)
{
  monitor.Stage("Measuring the errors", 1);
  chosen.Replicates = 0;
  const FoldFitter fit = [&](const PreparedRecord& training)
  {
    Monitor quiet = Quiet(monitor);
    Model model;
    model.Local = FitLocalGraph(record, training, chosen, quiet, 1).Sites;
    return model;
  };
  NoteErrors(settled, chosen.Paper.Folds, fit, monitor, summary);
}

} // namespace

void FitTransport(const Record& record, const PreparedRecord& prepared, const Options& options,
  Monitor& monitor, Result& result)
{
  const double end = options.ComputeErrors ? 0.2 : 1;
  LocalGraph local = FitLocalGraph(record, prepared, options, monitor, 0.9 * end);
  result.Model.Local = std::move(local.Sites);

  monitor.Stage("Fitting the components", end);
  const PreparedRecord settled = Settled(prepared, local.StartUp);
  FitComponents(settled, local.Chosen, monitor, result);
  result.Latent = Unsettled(result.Latent, prepared.Values.rows());
  NoteChoices(local.Chosen, local.Remarks, result.Summary);
  result.Summary.Outcome = Termination::Converged;
  result.Summary.Reason = "All rounds of the kernel search and of the alternating fit have run.";
  if (options.ComputeErrors)
  {
    NoteFoldErrors(record, settled, local.Chosen, monitor, result.Summary);
  }
}

} // namespace multiscale
