// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <Eigen/Core>

#include <limits>

namespace multiscale
{

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
using RowMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// One column per node, one row per step, NaN where missing. Standardised values lose nothing
/// that matters in single precision, which halves the memory and doubles the vector width.
using Series = Eigen::MatrixXf;

/// One column per node.
using Points = Eigen::Matrix3Xd;

constexpr double Missing = std::numeric_limits<double>::quiet_NaN();
constexpr double Pi = 3.14159265358979323846;

} // namespace multiscale
