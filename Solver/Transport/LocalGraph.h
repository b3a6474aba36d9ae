// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Model/Network.h"
#include "Solver/Options.h"
#include "Solver/Prepare/Prepare.h"

namespace multiscale
{

struct LocalGraph
{
  Network Sites;

  /// The steps at the start of the record that were not fitted.
  Index StartUp = 0;

  /// The options, with every setting that the data chose filled in.
  Options Chosen;

  /// What else the summary should say.
  Summary Remarks;
};

/// Throws Error unless the record is three times as long as the `lags` of that setting.
void RequireStepsForLags(const char* setting, int lags, Index steps);

/// Fits Transport's stable network among the prepared columns, up to fraction `until` of the job.
/// `record` gives the names that the options use.
LocalGraph FitLocalGraph(const Record& record, const PreparedRecord& prepared,
  const Options& options, Monitor& monitor, double until);

} // namespace multiscale
