// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/Link.h"

namespace multiscale
{

/// How the KernelFeatures change with the logarithm of a link's length in a uniform flow. The delay
/// grows in proportion, and the relative width falls almost with the square root.
inline Eigen::Array2f FeaturesPerLogLength()
{
  return { 1.0F, -0.4F };
}

/// The speed and the dispersion that the surest links of a whole record have in common.
class TypicalFlow
{
public:
  /// Knows nothing.
  TypicalFlow() = default;

  TypicalFlow(const std::vector<TargetFit>& fits, const Points& positions);

  /// The distribution over the grid's shapes for a link of this length.
  Eigen::ArrayXf Shares(double length, const ShapeGrid& grid) const;

private:
  /// Of the KernelFeatures at unit length.
  Eigen::Array2f Mean = Eigen::Array2f::Zero();
  Eigen::Array2f Variance = Eigen::Array2f::Ones();
  float Trust = 0;
};

} // namespace multiscale
