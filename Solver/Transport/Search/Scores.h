// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/Link.h"

namespace multiscale
{

/// Innovations after the score function of their own distribution, scaled to a mean slope of 1.
/// A regression on them is a step towards maximum likelihood. It beats least squares by the ratio
/// of the innovations' variance to theirs, which is large for rare slugs and for bounded doses.
/// It ignores detail finer than the sensor's `resolution`, where rounding shapes the distribution.
/// Missing values stay missing.
Signal ScoreInnovations(const SignalView& innovations, double resolution = 0);

/// Moves `whitener` towards maximum likelihood and returns the scores of the innovations.
Signal ScoreNoise(const SignalView& noise, Whitener& whitener, double resolution = 0);

} // namespace multiscale
