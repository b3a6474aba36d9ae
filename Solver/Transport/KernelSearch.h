// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Link.h"
#include "Solver/Transport/Regression.h"

namespace multiscale
{

/// Log odds that no evidence outweighs.
constexpr float RequiredLogOdds = 1000;

/// What is believed about a target's links before its data are seen.
struct LinkPrior
{
  /// The log odds that a candidate (column) is a source with a kernel of the grid (row).
  Eigen::ArrayXXf LogOdds;

  /// Per candidate, the scale of the half-normal distribution of its gain.
  Eigen::ArrayXf GainScale;
};

/// Finds the likeliest links by adding, exchanging and dropping one at a time, starting from those
/// in `fit`. Updates Links, Probability and MeanKernels.
void SearchKernels(
  const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior, TargetFit& fit);

/// The log odds of each candidate as the target's only source.
Eigen::ArrayXf ScreenSources(
  const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior);

} // namespace multiscale
