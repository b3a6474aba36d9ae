// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// The factor per step by which a network's most lasting mode grows: its largest pole. It is
/// measured by running the network, so kernels may have any sign.
double GrowthRate(const Network& network);

/// Pulls all poles of an unstable network inside the unit circle, by shrinking each weight
/// geometrically with its lag. Returns whether it had to. The network must have no NoiseLags.
bool DampIfUnstable(Network& network);

/// Multiplies each weight by `factor` to the power of its lag, and with it the growth rate.
void Damp(double factor, Network& network);

} // namespace multiscale
