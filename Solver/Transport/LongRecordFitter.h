// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Memo.h"
#include "Solver/Transport/Drivers/ConditionedStore.h"
#include "Solver/Transport/LinkSearch.h"
#include "Solver/Transport/Search/NetworkSearch.h"

namespace multiscale
{

/// Throws Error unless the record is three times as long as the `lags` of that setting.
void RequireStepsForLags(const char* setting, int lags, Index steps);

/// Searches one prepared record that is no tracer test. It keeps the conditioned series and their
/// covariances for later searches.
class LongRecordFitter
{
public:
  /// `names` are those of the record's sites.
  FoundLinks FindLinks(LinkSearch& search, const std::vector<std::string>& names);

  /// Says that the series will not be needed for a while.
  void Release();

private:
  Memo<ConditionedStore> Conditioned;
  Memo<SharedStatistics> Statistics;
};

} // namespace multiscale
