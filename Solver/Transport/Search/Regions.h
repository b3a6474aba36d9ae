// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/CandidateScreen.h"

namespace multiscale
{

/// Nested runs of sites, which are compact as the sites are in their spatial order. A search for
/// far sources tries the sums of the largest regions, and then only the parts of the likeliest two,
/// so its cost per target hardly grows with the number of sites.
class Regions
{
public:
  /// None.
  Regions() = default;

  /// Their sums will be the series from `firstSum` on.
  Regions(int sites, int firstSum);

  Series SumUp(const SiteSeries& sites) const;

  /// The numbers of all sums, and of those of the largest regions.
  std::vector<int> All;
  std::vector<int> Largest;

  /// The sites of the smallest regions that seem to hold a source. `products` are those of the
  /// screen with Largest.
  std::vector<int> Suspects(const CandidateScreen& screen, Eigen::MatrixXf products) const;

private:
  /// Per region, its sites or the sums of its smaller regions.
  std::vector<std::vector<int>> Parts;
};

} // namespace multiscale
