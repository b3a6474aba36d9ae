// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

/// A steady flow on the map, in lengths of the map per step. Its stream function is that of a
/// uniform flow plus Gaussian bumps, and its speed may vary with depth.
struct FlowField
{
  /// The first of the Parameters. All but the heading are logarithms.
  enum Constant
  {
    Heading,
    Speed,
    AlongDispersivity,
    AcrossDispersivity,
    VerticalDispersivity,
    Decay,
    ReleaseRadius, ///< Of a release into a well.
    Constants
  };

  /// The stream function and the velocity at one place, for a mean speed of one.
  struct Flow
  {
    double Stream = 0;
    Eigen::Vector2d Velocity = Eigen::Vector2d::Zero();
  };

  /// The derivatives of Stream and of Velocity (the columns) by each parameter.
  using FlowSlopes = Eigen::Matrix<float, Eigen::Dynamic, 3>;

  FlowField() = default;

  /// A uniform flow, with bumps about `places` that resolve what so many of them can tell.
  FlowField(const Points& places, double spacing);

  bool IsEmpty() const { return this->Parameters.size() == 0; }

  Flow At(const Eigen::Vector2d& place, FlowSlopes* slopes = nullptr) const;

  /// The logarithm of the mean speed at a depth is the product of this with the Parameters.
  Vector LogSpeedSlopes(double depth) const;

  Eigen::Vector3d VelocityAt(const Eigen::Vector3d& place) const;

  /// The centre's x and y and the width of each bump.
  Eigen::Matrix<float, Eigen::Dynamic, 3> Bumps;

  /// Evenly spaced. Empty if all sites lie at one depth.
  Vector Depths;

  /// The constants, then a weight for each depth and each bump. Weights are standard normal a
  /// priori.
  Vector Parameters;
};

template <typename Archive>
void Fields(Archive& archive, FlowField& field)
{
  archive(field.Bumps, field.Depths, field.Parameters);
}

} // namespace multiscale
