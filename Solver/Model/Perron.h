// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <Eigen/SparseLU>

#include <optional>

namespace multiscale
{

/// Examines the spectral radius of non-negative matrices that share one pattern.
class Perron
{
public:
  using Gains = Eigen::SparseMatrix<double>;

  bool IsBelow(const Gains& gains, double radius);

  /// An upper bound within a percent, or nothing if the radius is below `limit`.
  std::optional<double> RadiusAbove(const Gains& gains, double limit);

  /// How much the radius, which lies just below `bound`, owes to each node: the product of the left
  /// and the right Perron vector, with 1 as its largest entry.
  Vector Involvement(const Gains& gains, double bound);

private:
  Eigen::SparseLU<Gains> Factors;
  bool Analysed = false;
};

} // namespace multiscale
