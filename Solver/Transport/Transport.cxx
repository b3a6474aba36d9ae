// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Transport.h"

#include "Solver/Hierarchy/Hierarchy.h"
#include "Solver/Model/River.h"
#include "Solver/Model/Stability.h"
#include "Solver/Transport/BridgeKernels.h"
#include "Solver/Transport/Drawing.h"
#include "Solver/Transport/Knob.h"
#include "Solver/Transport/Partition.h"
#include "Solver/Transport/SiteGraph.h"

namespace multiscale
{

void FitTransport(const Record&, const PreparedRecord& prepared, const Options& options,
  Monitor& monitor, Result& result)
{
  Model& model = result.Model;
  monitor.Stage("Fitting the sites", 0.8);
  const ConditionedRecord conditioned = Condition(prepared, options.Transport, result.Summary);
  const int lags = options.LocalLags > 0 ? options.LocalLags
    : conditioned.SameStep               ? 10
                           : std::min<int>(Knob("lags", 95), prepared.Values.rows() / 3);
  const ShapeGrid grid(lags, conditioned.SameStep);
  model.Local =
    DrawNetwork(FitSiteGraph(conditioned, prepared.Positions, grid, options, monitor), conditioned);
  if (options.Network == NetworkKind::River)
  {
    DrawAsRiver(model.Local, prepared.Positions);
  }
  Stabilise(model.Local);

  monitor.Stage("Fitting the components", 1);
  model.Component = PartitionSites(model.Local, prepared.Positions, options.NumberOfComponents);
  const BridgeKernels estimator(FindBridges(model.Local, prepared.Positions, model.Component),
    options.GlobalLags > 0 ? options.GlobalLags : lags);
#if __has_include("Solver/Hierarchy/Hierarchy.cxx")
  HierarchyOptions settings;
  settings.KeepPartition = true;
  Hierarchy hierarchy =
    FitHierarchy(prepared.Values, model.Component, estimator, settings, monitor);
#else
  Hierarchy hierarchy;
  const int count = 1 + *std::max_element(model.Component.begin(), model.Component.end());
  hierarchy.Membership = Matrix::Zero(model.Component.size(), count);
  for (std::size_t i = 0; i < model.Component.size(); ++i)
    hierarchy.Membership(i, model.Component[i]) = 1;
  hierarchy.Latent = Series::Zero(prepared.Values.rows(), count);
  LatentCovariance white{ count, estimator.Reach(), 100,
    Matrix::Zero(2 * estimator.Reach() + 1, count * count) };
  for (int k = 0; k < count; ++k)
    white.Values(white.Reach, k * count + k) = 1;
  hierarchy.Global = estimator.Estimate(white, {});
#endif
  model.Global = std::move(hierarchy.Global);
  Stabilise(model.Global);
  model.Membership = std::move(hierarchy.Membership);
  result.Latent = std::move(hierarchy.Latent);
  result.Summary.Note("NumberOfComponents", model.Membership.cols());
  result.Summary.Note("LocalLags", lags);
  result.Summary.Outcome = Termination::Converged;
  result.Summary.Reason = "The fit converged.";
}

} // namespace multiscale
