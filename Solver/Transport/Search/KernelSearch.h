// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/LinkSet.h"

namespace multiscale
{

/// Finds the likeliest links by adding, exchanging and dropping one at a time, starting from those
/// in `fit`. Updates Links, Probability, MeanKernels and NullEvidence.
void SearchKernels(
  const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior, TargetFit& fit);

/// The log odds of each candidate as the target's only source.
Eigen::ArrayXf ScreenCandidates(
  const Regression& regression, const ShapeGrid& grid, const LinkPrior& prior);

} // namespace multiscale
