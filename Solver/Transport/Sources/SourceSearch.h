// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Options.h"
#include "Solver/Transport/Sources/Explanation.h"

namespace multiscale
{

/// Finds the sources of a record, and the explanation by them that fits best.
class SourceSearch
{
public:
  /// Takes the monitor up to fraction `until` of the job. Throws Error and Aborted.
  SourceSearch(const SampleReader& reader, const Options& options, Monitor& monitor, double until);
  SourceSearch(const SourceSearch&) = delete;
  SourceSearch& operator=(const SourceSearch&) = delete;

  Summary Remarks;
  Observations Observed;
  NeighbourLinks Links;
  Explanation Best;

  /// The curves' fits from each start that was tried, with its weight against the first, which won.
  std::vector<std::pair<double, std::vector<CurveFit>>> Rivals;

  /// Whether a field was tried and did not fit.
  bool FieldFailed = false;

private:
  void AddKnownSources(std::vector<Source> sources);
  void AddUnexplainedSites(const Record& record, Monitor& monitor);
  void FitWithField(Monitor& monitor);
};

} // namespace multiscale
