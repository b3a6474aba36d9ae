// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Components/Components.h"

#include "Solver/Hierarchy/Hierarchy.h"
#include "Solver/Model/Stability.h"
#include "Solver/Prepare/Limits.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Components/BridgeKernels.h"
#include "Solver/Transport/Components/Partition.h"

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

} // namespace

void FitComponents(const Eigen::Ref<const Series>& settled, const PreparedRecord& outline,
  Options& chosen, Monitor& monitor, Result& result)
{
  Model& model = result.Model;
  RequireSitesForComponents(chosen.NumberOfComponents, outline.Positions.cols());
  model.Component = PartitionSites(model.Local, outline.Positions, chosen.NumberOfComponents);
  const std::vector<Bridge> bridges = FindBridges(model.Local, outline.Positions, model.Component);
  chosen.GlobalLags = ChooseGlobalLags(bridges, chosen, settled.rows());

  HierarchyOptions settings;
  settings.KeepPartition = true;
  Hierarchy hierarchy = FitHierarchy(settled, model.Component,
    BridgeKernels(bridges, chosen.GlobalLags), settings, monitor, outline.Held);
  model.Global = std::move(hierarchy.Global);
  Stabilise(model.Global);
  model.Membership = std::move(hierarchy.Membership);
  chosen.NumberOfComponents = model.Membership.cols();
  result.Latent = std::move(hierarchy.Latent);
  result.Summary.Outcome = hierarchy.Outcome;
  result.Summary.Reason = hierarchy.Outcome == Termination::Converged
    ? "The search for edges has run its rounds, and the fit of the components has settled."
    : Text("The search for edges has run its rounds, and the fit of the components its ",
        settings.MaximumIterations, " iterations. Transport stops there by design.");
  result.Summary.Iterations = hierarchy.Objective.size() - 1;
  result.Summary.Objective = std::move(hierarchy.Objective);
  result.Summary.Note("NumberOfComponents", chosen.NumberOfComponents);
  result.Summary.Note("GlobalLags", chosen.GlobalLags);
}

} // namespace multiscale
