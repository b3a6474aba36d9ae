// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Hierarchy/EdgeEstimator.h"
#include "Solver/Parallel/Holdings.h"
#include "Solver/Summary.h"

#include <vector>

namespace multiscale
{

struct HierarchyOptions
{
  /// Q, the order of C.
  int OwnLags = 5;

  /// Lambda 0. Zero weighs each component by the noise variance over its own innovation variance.
  double LatentWeight = 0;

  /// Lambda 2 and lambda 3.
  double OwnLagPenalty = 0;
  double MembershipPenalty = 0;

  /// Confines the support of Z to the partition that the fit starts from.
  bool KeepPartition = false;

  /// Starts x at the centroids of the series themselves, as the paper does, which ends lower after
  /// many iterations. Otherwise it starts at those of what C leaves, which is better after few.
  bool StartFromLevels = false;

  /// Adds the posterior covariance of x to the statistics of the other steps. The fit then lowers
  /// the marginal objective in place of equation 4.
  bool ExpectationMaximization = true;

  /// Conjugate gradient steps on x in each iteration.
  int LatentSteps = 1;

  int MaximumIterations = 2;

  /// The fit has converged once an iteration lowers the objective by less than this share.
  double Tolerance = 1e-5;
};

/// The unknowns of equation 4, and how their fit went.
struct Hierarchy
{
  /// x, with one column per component. Zero in long gaps that all sites share.
  Series Latent;

  /// Z, with one row per site.
  Matrix Membership;

  /// C, with one column per site and lag 1 in the first row.
  Matrix OwnLags;

  /// A.
  Network Global;

  /// The variance of v: per site, and pooled.
  Vector SiteVariance;
  double NoiseVariance = 1;

  /// The posterior covariance of x at one step.
  Matrix Uncertainty;

  /// At the start and after each iteration.
  std::vector<double> Objective;
  Termination Outcome = Termination::IterationLimit;
};

template <typename Archive>
void Fields(Archive& archive, Hierarchy& fit)
{
  archive(fit.Latent, fit.Membership, fit.OwnLags, fit.Global, fit.SiteVariance, fit.NoiseVariance,
    fit.Uncertainty, fit.Objective, fit.Outcome);
}

/// Fits equation 4 to standardised series with gaps, from a partition that gives each site a
/// component from 0 to K - 1, or -1 for none. Time and memory are linear in sites and steps.
Hierarchy FitHierarchy(const Eigen::Ref<const Series>& values, const std::vector<int>& partition,
  const EdgeEstimator& estimator, const HierarchyOptions& options, Monitor& monitor,
  const Holdings& held = {});

} // namespace multiscale
