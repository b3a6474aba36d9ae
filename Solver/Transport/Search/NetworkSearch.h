// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Drivers/Conditioning.h"
#include "Solver/Transport/Search/Knowledge.h"
#include "Solver/Transport/Search/Regions.h"

namespace multiscale
{

/// What fits of one record at the same lags can share.
struct SharedStatistics
{
  /// It keeps a reference to the record's values.
  SharedStatistics(const ConditionedRecord& record, int lags);

  multiscale::Regions Regions;
  SiteStatistics Statistics;
};

/// About the memory that those statistics and the fits take on this rank.
double SearchBytes(const ConditionedRecord& record, int lags);

/// Fits the links among the sites of a long record, in rounds. Each round sets every target's
/// residuals against its pool, searches the likeliest sources, and updates the prior.
class NetworkSearch
{
public:
  /// It keeps references to all but `options`.
  NetworkSearch(const ConditionedRecord& record, SharedStatistics& shared, const Points& positions,
    const ShapeGrid& grid, const Knowledge& knowledge, const TransportOptions& options,
    Monitor& monitor);

  /// With `lookFar`, sources may also lie outside the pools. The first call settles Penalty and
  /// SlowDriverCount, if the options left them open.
  std::vector<TargetFit> Fit(const std::vector<SourcePool>& pools, bool lookFar);

  double Penalty;
  int SlowDriverCount;

private:
  struct Attempt
  {
    std::vector<TargetFit> Fits;
    int Drivers = 0;
  };

  /// A `trial` ends as soon as the penalty is plainly too low.
  Attempt FitAtPenalty(
    std::vector<SourcePool> pools, double penalty, const Regions& regions, bool trial);

  const ConditionedRecord& Record;
  const Points& Positions;
  const ShapeGrid& Grid;
  const Knowledge& Known;
  Monitor& Progress;
  SharedStatistics& Shared;
};

} // namespace multiscale
