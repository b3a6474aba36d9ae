// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// An edge between two components, as the site edges across their border show it.
struct Bridge
{
  int Source = 0;
  int Target = 0;

  /// The share of the target's tracer that comes from the source's sites.
  double Share = 0;

  /// How far the target's sites rise on average if all those of the source stay higher by one, and
  /// those of the other components stay as they are.
  double Gain = 0;

  /// The time from centre to centre, in steps, at the speed of the site edges.
  double Delay = 0;

  /// The sum of the site edges' scores.
  double Score = 0;

  /// Gain, delay and spread of the site edges together in each replicate, over those of the fit.
  Eigen::Matrix3Xf Ratios;
};

/// The pairs of components between which drawn edges carry a noticeable share of the tracer.
std::vector<Bridge> FindBridges(
  const Network& sites, const Points& positions, const std::vector<int>& component);

} // namespace multiscale
