// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/LinkFinder.h"

namespace multiscale
{

struct LocalGraph
{
  Network Sites;
  LinkChoices Chosen;

  /// Zero if there was no time for them.
  int Replicates = 0;
};

/// Fits Transport's stable network among the prepared sites. Each fit repeats only the stages whose
/// settings have changed since the last.
class LocalFitter
{
public:
  /// `record` gives the names that the options use. It keeps references to both.
  LocalFitter(const Record& record, PreparedStore& prepared);

  /// The settings on which the links depend.
  static Bytes Key(const Options& options);

  /// Takes the monitor up to fraction `until` of the job. If it must read the series, it first
  /// calls `makeRoom`.
  const LocalGraph& Fit(
    const Options& options, Monitor& monitor, double until,
    const std::function<void()>& makeRoom = [] {});

private:
  FoundLinks FindLinks(const Options& options, Monitor& monitor, double until);

  const Record& Input;
  PreparedStore& Prepared;
  LinkFinder Long;
  Memo<FoundLinks> Links;
  Memo<LocalGraph> Graph;
};

} // namespace multiscale
