// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Sources/Find/LoggedWell.h"
#include "Solver/Transport/Sources/Find/NeighbourLinks.h"
#include "Solver/Transport/Sources/Flow/FieldFit.h"

#include <map>
#include <memory>
#include <optional>

namespace multiscale
{

/// One attempt to explain all curves by some sources. A round refines, in turn, each site's curve,
/// the flow field that ties the curves together, and what the sources gave off.
struct Explanation
{
  /// Keeps references to both.
  Explanation(const Observations& observed, const NeighbourLinks& links);

  void Add(Source source);

  /// The source at a site, or -1.
  int SourceAt(int site) const;

  /// What is expected of the passages into a site from the sources nearest to it.
  std::vector<Expectation> Candidates(int site) const;

  /// Runs rounds until so many have run in all, unless time is up.
  void RunUntil(int rounds, Monitor& monitor);

  /// Fits the curves once more, with tails where they ask for them.
  void Finish(Monitor& monitor);

  void RefitInputs();

  /// Moves a source's history earlier and lengthens its passages, so that the curves stay as they
  /// are.
  void BeginEarlier(int source, double steps);

  /// The share of a usual curve that is left unexplained. One if no site with a signal only
  /// watches.
  double ShareLeft() const;

  const Observations* Observed;
  const NeighbourLinks* Links;

  std::vector<Source> Sources;
  std::vector<Input> Inputs;                        ///< Per source.
  std::vector<CurveFit> Fits;                       ///< Per site, from the first round on.
  std::map<int, std::shared_ptr<LoggedWell>> Wells; ///< By their sites.

  /// Without it the passages stand alone, and share only a usual speed, here over that of the
  /// links.
  std::optional<FieldFit> Flow;
  double Haste = 1;

  int Round = 0;

  /// In so many first rounds the curves start afresh, since a better field may give a peak to
  /// another source.
  static constexpr int FreshRounds = 4;

private:
  void FitCurves(bool afresh, Monitor& monitor);
  void RefitHaste();
  void TieBackgrounds();
};

} // namespace multiscale
