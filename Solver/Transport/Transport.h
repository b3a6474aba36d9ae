// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Prepare/Prepare.h"
#include "Solver/Result.h"

namespace multiscale
{

/// Fits the Transport method. It fills the latent series, the summary and the model's networks,
/// memberships and components, with sites numbered as the prepared columns. `record` gives the
/// names that the options use. Throws Error and Aborted.
void FitTransport(const Record& record, const PreparedRecord& prepared, const Options& options,
  Monitor& monitor, Result& result);

} // namespace multiscale
