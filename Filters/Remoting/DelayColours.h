// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MultiscaleGraphRemotingModule.h" // For the export macro

namespace multiscale
{

/// Makes delays start in colours from a fast yellow to a slow blue. In ParaView's own colour map,
/// most arrows would be as dark as the background. A map that the user has saved still wins.
MULTISCALEGRAPHREMOTING_EXPORT void SuggestDelayColours();

} // namespace multiscale
