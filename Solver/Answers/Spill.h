// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Answers/FlowMap.h"
#include "Solver/Model/Model.h"

namespace multiscale
{

/// The model with one more site, the last, at a position in the record's coordinates. Responses
/// lead from and to it by the field. Throws Error if the field is not known there.
Model WithSiteAt(const Model& model, const Eigen::Vector3d& position);

/// Where a release is, and how it goes.
struct Spill
{
  Eigen::Vector3d Position; ///< In the record's coordinates.

  /// The rise there, at the times 0, Step, 2 Step and so on.
  Vector Curve;
  double Step = 1;

  /// As in ResponseOptions.
  double Retardation = 1;
  double HalfLife = 0;
};

/// A release followed to every point of a grid, by the field.
class Plume
{
public:
  /// The model must have a field. `position` is in the record's coordinates.
  Plume(const SourceModel& model, const Eigen::Vector3d& position, const MapGrid& grid);

  /// The rise at each point at a time, from a spill at that position.
  Vector At(double time, const Spill& spill) const;

private:
  std::vector<Passage> Passages;
  double Step;
};

} // namespace multiscale
