// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <functional>

namespace multiscale
{

/// Fills the residuals at some parameters and, unless it is null, their Jacobian, which comes
/// zeroed.
using ResidualFunction =
  std::function<void(const Vector& parameters, Eigen::Ref<Vector> residuals, Eigen::Map<Matrix>*)>;

/// Moves `parameters` towards the least sum of `rows` squared residuals, by Ceres'
/// Levenberg-Marquardt. It stops when a step gains less than `tolerance` of that sum, and then
/// returns true, or after `iterations` steps.
bool MinimiseSquares(const ResidualFunction& function, Index rows, int iterations, double tolerance,
  Vector& parameters);

/// The sum of squares at some parameters, and half its Gauss-Newton curvature there.
struct Curvature
{
  double Cost = 0;
  Matrix Precision;
};

Curvature CurvatureAt(const ResidualFunction& function, Index rows, const Vector& parameters);

/// Columns that are drawn from the Gaussian with zero mean and this inverse covariance. Each is
/// followed by its negative, so that their median is the mean.
Matrix DrawGaussian(const Matrix& precision, Index count, int seed, Index stream);

/// The inverse of a positive definite matrix.
Matrix InverseOf(const Matrix& matrix);

} // namespace multiscale
