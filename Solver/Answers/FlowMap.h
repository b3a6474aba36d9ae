// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"

namespace multiscale
{

/// Evenly spaced points about the sites and the sources, in the record's coordinates. They are
/// numbered with x fastest, and have layers if the flow varies with depth.
struct MapGrid
{
  /// `resolution` is the number of points along the longer side. Throws Error.
  MapGrid(const SourceModel& model, int resolution);

  Index Size() const { return this->Counts.prod(); }
  Eigen::Vector3d Position(Index point) const;

  Eigen::Vector3d Origin;
  Eigen::Vector3d Spacing;
  Eigen::Vector3i Counts;
};

/// The flow field at the points of a grid.
struct FlowMap
{
  /// In the grid's coordinates per unit of time, so that a streamline can follow it.
  Points Velocity;

  /// In length per unit of time: in metres if the coordinates are degrees.
  Vector Speed;

  /// The share of the velocity's variance a priori that the record has removed. Missing without
  /// replicates.
  Vector Support;
};

/// The model must have a field.
FlowMap MapFlow(const SourceModel& model, const MapGrid& grid);

} // namespace multiscale
