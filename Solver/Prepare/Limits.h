// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <string>

namespace multiscale
{

constexpr Index MaximumSites = 1'000'000;
constexpr Index MaximumSteps = 20'000'000;

/// Throws Error if `bytes` more do not fit in the memory at hand. `what` starts the message,
/// and `cure` ends it.
void RequireMemory(
  double bytes, const std::string& what, const char* cure = "Use fewer sites or fewer time steps.");

/// Throws Error if a table of this size is past a limit, or does not fit in the memory at hand.
void RequireRoom(double steps, double sites, double bytesPerValue = sizeof(double));

/// Throws Error unless the record is three times as long as the `lags` of that setting.
void RequireStepsForLags(const char* setting, int lags, Index steps);

/// Throws Error if more components are wanted than there are sites.
void RequireSitesForComponents(int components, Index sites);

/// Gives freed memory back to the system. Else a large block would come on top of many small ones
/// that are no longer in use.
void ReturnFreedMemory();

} // namespace multiscale
