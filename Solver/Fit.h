// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Record.h"
#include "Solver/Result.h"

namespace multiscale
{

/// Learns the local and the global graph of a record. It does not throw: the summary says why a
/// fit failed.
Result Fit(
  const Record& record, const Options& options = {}, const ProgressCallback& callback = {});

} // namespace multiscale
