// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Memo.h"
#include "Solver/Transport/Drivers/ConditionedStore.h"
#include "Solver/Transport/Search/NetworkSearch.h"
#include "Solver/Transport/SearchInputs.h"

namespace multiscale
{

/// Searches one prepared record that is no tracer test. It keeps the conditioned series and their
/// covariances for later searches.
class LinkFinder
{
public:
  /// `names` are those of the record's sites.
  FoundLinks FindLinks(SearchInputs& search, const std::vector<std::string>& names);

  /// Says that the series will not be needed for a while.
  void Release();

private:
  Memo<ConditionedStore> Conditioned;
  Memo<SharedStatistics> Statistics;
};

} // namespace multiscale
