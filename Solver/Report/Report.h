// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"
#include "Solver/Report/Bands.h"

#include <vector>

namespace multiscale
{

/// The share of the bootstrap replicates that an edge's intervals cover.
constexpr double IntervalLevel = 0.9;

/// One drawn edge. Times are in the model's time unit. Lengths are in the unit of the positions, or
/// in metres along the Earth's sphere if those are geographic.
struct EdgeReport
{
  int Source = 0;
  int Target = 0;

  /// The kernel's sum, in the target's units per unit at the source; its mean; its deviation.
  double Gain = 0;
  double Delay = 0;
  double Spread = 0;

  /// Missing without replicates. Delay and spread count only the replicates that have the edge.
  Interval GainInterval;
  Interval DelayInterval;
  Interval SpreadInterval;

  double Score = 0;
  double Confidence = Missing;

  /// Of the 1-d convection and diffusion along a straight path that has this delay and spread.
  /// Zero where a delay or a spread of zero leaves them undefined.
  double Length = 0;
  double Speed = 0;
  double Dispersivity = 0;
  double Peclet = 0;

  /// Whether a local edge joins two components.
  bool Bridge = false;
};

struct SiteReport
{
  /// -1 for none.
  int Component = -1;

  /// The site's entry of Z for its own component.
  double Membership = 0;

  /// In length per time unit. Zero where unknown.
  Eigen::Vector3d Velocity = Eigen::Vector3d::Zero();
};

struct ComponentReport
{
  /// In the coordinates of the model's positions.
  Eigen::Vector3d Centroid = Eigen::Vector3d::Zero();
  int Sites = 0;
};

/// A model in the user's units.
struct Report
{
  std::vector<SiteReport> Sites;
  std::vector<ComponentReport> Components;
  std::vector<EdgeReport> LocalEdges;
  std::vector<EdgeReport> GlobalEdges;
};

/// Throws Error if the model is not valid.
Report Describe(const Model& model);

} // namespace multiscale
