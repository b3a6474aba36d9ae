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
#include "Solver/Transport/TracerTest.h"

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
  double inflation = 1;
  const auto fits = FitSiteGraph(conditioned, prepared.Positions, grid, options, monitor, inflation);
  model.Local = DrawNetwork(fits, conditioned, options.Network == NetworkKind::River ? Knob("riverodds", 0) : Knob("draw", 2) + (fits[0].Drivers.empty() ? 0 : Knob("drawd", 0)) + Knob("drawi", 8) * (1 - 1 / inflation));
  if (prepared.Values.rows() <= 1000)
  {
    std::vector<Curve> curves;
    ConditionedRecord c;
    c.Scale.resize(prepared.Values.cols());
    for (Index s = 0; s < prepared.Values.cols(); ++s) { curves.push_back(ReadCurve(prepared.Values.col(s))); c.Scale(s) = curves.back().Peak * curves.back().Rise.cwiseAbs().sum(); }
    if (LookLikeTracerTest(curves))
    model.Local = DrawNetwork(FitCurves(curves, prepared.Positions, ShapeGrid(prepared.Values.rows() * Knob("plags", 0.6), Knob("psame", 0))), c, Knob("pdraw", 0));
  }
  if (options.Network == NetworkKind::River)
  {
    DrawAsRiver(model.Local, prepared.Positions);
  }
  Stabilise(model.Local);

  monitor.Stage("Fitting the components", 1);
  model.Component = PartitionSites(model.Local, prepared.Positions, options.NumberOfComponents);
  const BridgeKernels estimator(FindBridges(model.Local, prepared.Positions, model.Component),
    options.GlobalLags > 0 ? options.GlobalLags : lags);
  HierarchyOptions settings;
  settings.KeepPartition = true;
  Hierarchy hierarchy =
    FitHierarchy(prepared.Values, model.Component, estimator, settings, monitor);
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
