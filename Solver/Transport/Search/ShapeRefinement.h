// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/LinkSet.h"

namespace multiscale
{

/// From this chi-square on, the data pin a link's delay and width down more finely than the grid.
constexpr double SharpEvidence = 100;

/// The most by which one Gauss-Newton step moves the logarithm of a number of a Shape.
constexpr double LongestShapeStep = 0.7;

/// How many of the three numbers of a link's Shape were fitted: the skew only if it left 1.
int FreeShapeNumbers(const Shape& shape);

/// Moves `link` off the grid by Gauss-Newton steps, while they raise its evidence given `others`.
/// The kernel stays an inverse Gaussian unless the data clearly reject that. It gains
/// weight at lag 0 only here, once the later lags have shown which way the link runs.
void RefineShape(const LinkSet& set, const LinkSet::Solution& others, int candidate, Link& link);

} // namespace multiscale
