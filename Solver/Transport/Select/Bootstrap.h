// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Transport/Select/Linearisation.h"

namespace multiscale
{

/// One target's links and noise in each replicate (a column).
struct TargetReplicates
{
  /// Per link: its gain, delay and spread over those of the fit. The gain is zero where the
  /// replicate lacks the link.
  std::vector<Eigen::Matrix3Xf> Ratios;

  /// The taps of the noise's whitener. Empty if they were not fitted to the steps.
  Eigen::MatrixXf Taps;
};

template <typename Archive>
void Fields(Archive& archive, TargetReplicates& replicates)
{
  archive(replicates.Ratios, replicates.Taps);
}

struct BootstrapOptions
{
  int Replicates = 0;
  int Seed = 0;

  /// A replicate has a link if that keeps these log odds.
  double LeastLogOdds = 0;
};

/// A block bootstrap. Each replicate weighs the same blocks of steps anew at all sites, and takes
/// one Gauss-Newton step from the fit, which costs next to nothing once the blocks' gradients are
/// known.
std::vector<TargetReplicates> Bootstrap(const std::vector<TargetFit>& fits,
  const std::vector<Expansion>& expansions, const BootstrapOptions& options, Monitor& monitor);

} // namespace multiscale
