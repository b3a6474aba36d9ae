// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/TargetSearch.h"

#include <atomic>

namespace multiscale
{

/// Takes the steps of a round for all targets. Each rank borrows the series that its own need, and
/// works through them in tiles, with spectra for one at a time. Then all ranks learn all fits.
class SearchRounds
{
public:
  /// It keeps references to all three.
  SearchRounds(const TargetSearch& steps, SiteStatistics& statistics, Monitor& monitor);

  /// Searches the `nearest` sites of each pool by least squares, without a pass over the steps.
  void Start(std::size_t nearest);

  /// Examines and searches each target. See TargetSearch::Examine.
  void Refine(double least, const Regions& regions);

  /// Per target, the likely sources among the suspects of the last round.
  std::vector<std::vector<int>> FarSources();

  /// The Examination::Spans of this rank's sites in the last round.
  Series Spans;

private:
  /// Calls `work` with the first column and the count of each tile, equally often on all ranks.
  void ForEachTile(Index size, const std::function<void(int, int)>& work) const;

  /// Calls `work` for the first target and the count of each tile, while the sites that its targets
  /// need, a list per own site, are held with the `derived` series. Then shares the fits.
  void Pass(const std::vector<std::vector<int>>& needs, const std::vector<int>& derived,
    const std::function<void(int, int)>& work);

  void Search(int first, const std::vector<Examination>& examinations);

  const TargetSearch& Steps;
  SiteStatistics& Statistics;
  Monitor& Progress;
  const Holdings& Held;

  /// Per own site.
  std::vector<std::vector<int>> Suspects;

  /// Searches so far, which move the progress bar.
  std::atomic<Index> Searched = 0;
};

/// With slow drivers there is one more.
constexpr int UsualRounds = 4;

} // namespace multiscale
