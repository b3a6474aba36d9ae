// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/FlowField.h"
#include "Solver/Kernels/Passage.h"

namespace multiscale
{

/// The way of tracer through a flow field from one place to another, and the passage that
/// convection and dispersion give along it. It is the paper's Theorem 2 with the velocity left to
/// vary.
///
/// The way follows the streamlines of the field as it was when the route was made, and stays there
/// while the field is refined, as a ray does in tomography.
class Route
{
public:
  /// All that a passage depends on: sums along the way, and constants of the field.
  static constexpr int Terms = 11;
  using Course = Eigen::Matrix<double, Terms, 1>;
  using CourseSlopes = Eigen::Matrix<double, Terms, Eigen::Dynamic, Eigen::RowMajor>;

  /// The term that holds the logarithm of the release's radius.
  static constexpr int Radius = Terms - 1;

  /// A depth of NaN in `from` spans all depths.
  Route(const FlowField& field, const Eigen::Vector3d& from, const Eigen::Vector3d& to);

  /// With the start moved by `shift`. The slopes are by the field's parameters.
  Course Follow(const FlowField& field, CourseSlopes* slopes = nullptr,
    const Eigen::Vector2d& shift = Eigen::Vector2d::Zero()) const;

  /// The logarithms of gain, delay and width. The gain is per unit of concentration at the start.
  Eigen::Array3d LogPassage(
    const Course& course, Eigen::Matrix<double, 3, Terms>* slopes = nullptr) const;

  Passage PassageIn(const FlowField& field) const;

private:
  Eigen::Vector3d From;
  Eigen::Vector3d To;

  /// How far the way lies to the left of the straight line, in the middle of each of its equal
  /// parts, as a share of the line's length.
  Eigen::ArrayXd Bends;
};

/// From the logarithms of gain, delay and width.
Passage PassageFrom(const Eigen::Array3d& logarithms);

} // namespace multiscale
