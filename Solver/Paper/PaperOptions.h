// SPDX-License-Identifier: BSD-3-Clause
#pragma once

namespace multiscale
{

enum class StartKind
{
  ConnectedSites, ///< Compact groups of sites between which tracer is seen to travel.
  KMeans          ///< The paper's: clusters of the series, wherever their sites lie.
};

/// Settings of the three methods of Janoos, Denli and Subrahmanya (2014). Penalties weigh against
/// half the mean squared error per step of the standardised signal. A negative value is chosen
/// from the data, and the summary reports it under the field's name.
struct PaperOptions
{
  /// Lambda 0: the variance of the sites' noise over that of the components' innovations.
  double LatentWeight = -1;

  /// Lambda 1, on the kernels between components. Higher gives fewer global edges.
  double GlobalPenalty = -1;

  /// Lambda 2, on each site's own lags while the components are fitted.
  double OwnLagPenalty = -1;

  /// Lambda 3, on the memberships. Higher ties each site to fewer components.
  double MembershipPenalty = -1;

  /// Lambda 4, on the kernels between sites. Higher gives fewer local edges. It is the only
  /// penalty of Flat VAR.
  double LocalPenalty = -1;

  /// Capital gamma: the least value of 1 / variance of a global kernel, in 1 / steps squared.
  double MinimumSharpness = -1;

  /// Turns the distance between components into the delay at which their kernel should peak. In
  /// length per time unit; metres per time unit for geographic positions.
  double FlowSpeed = -1;

  /// Epsilon: the share of plain group LASSO in the convection-diffusion penalty. Zero gives the
  /// penalty as printed, which hardly removes edges.
  double KernelRidge = -1;

  /// Allow for the uncertainty of the latent series. Off minimises equation 4 as printed, in which
  /// the latent series can invent the dynamics that are then found in it.
  bool ExpectationMaximization = true;

  /// Random starts. The one that reaches the lowest objective is kept.
  int Starts = 3;

  /// Blocks of the cross-validation.
  int Folds = 10;

  /// The alternating fit stops after this many iterations, or once an iteration lowers its
  /// objective by less than the share Tolerance.
  int MaximumIterations = 200;
  double Tolerance = 1e-5;

  /// How many of the nearest other sites may be sources of a site. Zero allows all.
  int CandidateSources = 0;

  /// Leave out the first steps if the signal is still rising or falling to its usual level there.
  bool SkipStartUp = true;

  /// The components that the fit begins with.
  StartKind StartFrom = StartKind::ConnectedSites;
};

/// Every field must be listed, or a Fitter would miss its change.
template <typename Archive>
void Fields(Archive& archive, PaperOptions& options)
{
  archive(options.LatentWeight, options.GlobalPenalty, options.OwnLagPenalty,
    options.MembershipPenalty, options.LocalPenalty, options.MinimumSharpness, options.FlowSpeed,
    options.KernelRidge, options.ExpectationMaximization, options.Starts, options.Folds,
    options.MaximumIterations, options.Tolerance, options.CandidateSources, options.SkipStartUp,
    options.StartFrom);
}

} // namespace multiscale
