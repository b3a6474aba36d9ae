// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Options.h"
#include "Solver/Prepare/PreparedStore.h"
#include "Solver/Transport/Select/EdgeSelection.h"

namespace multiscale
{

/// What the search for links starts from.
struct SearchInputs
{
  PreparedStore& Prepared;
  const Options& Given;

  /// In units of the map's size.
  Points Positions;
  Knowledge Known;

  Monitor& Progress;

  /// The fraction of the job at which the search ends.
  double Until;

  void BeginFitting() const { this->Progress.Stage("Fitting the sites", this->Until); }
  bool IsRiver() const { return this->Given.Network == NetworkKind::River; }
};

/// What a search chose, and what else the summary should say.
struct LinkChoices
{
  /// With every setting that the data chose filled in.
  TransportOptions Transport;
  int Lags = 0;

  /// The steps at the start of the record that were not fitted.
  Index StartUp = 0;
  Summary Remarks;
};

/// What it ends with.
struct FoundLinks
{
  std::vector<TargetFit> Fits;
  EdgeSelection Selection;
  Knowledge Known;
  LinkChoices Chosen;

  /// Per target, for the bootstrap.
  std::vector<Expansion> Expansions;
};

inline Choice YesOrNo(bool yes)
{
  return yes ? Choice::Yes : Choice::No;
}

} // namespace multiscale
