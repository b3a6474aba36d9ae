// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/OppositeSigns.h"

#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Search/ShapeRefinement.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// Chance and a wrong model hardly earn this multiple of what negative gains usually do.
constexpr double PlainMultiple = 25;

} // namespace

std::vector<int> FindOppositeSigns(const std::vector<TargetFit>& fits, double weight)
{
  std::vector<double> nulls;
  for (const TargetFit& fit : fits)
  {
    nulls.insert(nulls.end(), fit.NullEvidence.begin(), fit.NullEvidence.end());
  }
  const double plain = std::max(PlainMultiple * Median(nulls), weight * SharpEvidence);

  // Per site, the evidence of negative gains less that of links, at either end.
  std::vector<double> balance(fits.size());
  std::vector<std::vector<int>> opposed(fits.size());
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    const TargetFit& fit = fits[target];
    for (Index c = 0; c < fit.NullEvidence.size(); ++c)
    {
      const int source = fit.Candidates[c];
      const Link* link = fit.LinkFrom(source);
      const bool negative = !link && fit.NullEvidence(c) > plain;
      const double evidence = link ? -link->Evidence : negative ? fit.NullEvidence(c) : 0;
      balance[source] += evidence;
      balance[target] += evidence;
      opposed[source].insert(opposed[source].end(), negative, target);
      opposed[target].insert(opposed[target].end(), negative, source);
    }
  }
  std::vector<int> sites;
  for (int site = 0; site < static_cast<int>(fits.size()); ++site)
  {
    const auto worse = [&](int other) { return balance[other] > balance[site]; };
    if (balance[site] > plain && std::none_of(opposed[site].begin(), opposed[site].end(), worse))
    {
      sites.push_back(site);
    }
  }
  return sites;
}

} // namespace multiscale
