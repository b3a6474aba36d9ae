// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Prepare/Prepare.h"
#include "Solver/Result.h"

namespace multiscale
{

/// Fits Convection-Diffusion Penalty, Group LASSO or Flat VAR. It fills the latent series, the
/// summary (with the errors, if asked for) and the model's networks, memberships and components,
/// with sites numbered as the record's columns. Throws Error and Aborted.
void FitPaperMethod(
  const PreparedRecord& record, const Options& options, Monitor& monitor, Result& result);

} // namespace multiscale
