// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Drivers/Conditioning.h"
#include "Solver/Transport/Search/Regions.h"
#include "Solver/Transport/Search/SourcePools.h"

namespace multiscale
{

/// About the chi-square that a link must earn without help from its neighbours, on a record that
/// follows the model. A higher price discounts all evidence in proportion.
constexpr double OrdinaryPrice = 16;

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
class SiteGraph
{
public:
  /// It keeps references to all but `options`.
  SiteGraph(const ConditionedRecord& record, SharedStatistics& shared, const Points& positions,
    const ShapeGrid& grid, const Knowledge& knowledge, const TransportOptions& options,
    Monitor& monitor);

  /// With `lookFar`, sources may also lie outside the pools. The first call settles Price and
  /// SlowDriverCount, if the options left them open.
  std::vector<TargetFit> Fit(const std::vector<SourcePool>& pools, bool lookFar);

  double Price;
  int SlowDriverCount;

private:
  struct Attempt
  {
    std::vector<TargetFit> Fits;
    int Drivers = 0;
  };

  /// A `trial` ends as soon as the price is plainly too low.
  Attempt FitAtPrice(
    std::vector<SourcePool> pools, double price, const Regions& regions, bool trial);

  const ConditionedRecord& Record;
  const Points& Positions;
  const ShapeGrid& Grid;
  const Knowledge& Known;
  Monitor& Progress;
  SharedStatistics& Shared;
};

} // namespace multiscale
