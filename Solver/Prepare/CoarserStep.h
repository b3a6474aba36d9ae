// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Fault.h"
#include "Solver/Statistics/Filtering.h"

#include <optional>

namespace multiscale
{

/// Draws straight lines through the gaps of a series that has values only at every few steps, so
/// that every method can take it.
void InterpolateCoarserStep(Eigen::Ref<Signal> series);

/// If a series was interpolated or held between evenly spaced samples, keeps only those.
std::optional<Fault> RestoreCoarserStep(Eigen::Ref<Signal> series);

} // namespace multiscale
