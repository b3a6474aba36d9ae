// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Unreached.h"

#include "Solver/Geometry/Neighbours.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{
namespace
{

/// How far below the strongest site a tail begins. In simulated plumes the fitted flow keeps its
/// direction down to here, and a decade further it points straight away from the plume.
constexpr double TailDecades = 3;

/// The fade that proves a tail. It takes four steps, and a brook is one or two from its river.
constexpr double FadeDecades = 4;

/// So many that sites in units drawn at random reach the largest around them in a step or two.
constexpr int Neighbours = 16;

/// The most decades by which the signal fades on a way from neighbour to neighbour, where the way
/// back is always to the strongest. A step counts for one at most, since it may be a change of
/// unit.
double LongestFade(const Vector& levels, const Points& positions)
{
  // Thin layers would otherwise have all their neighbours above and below.
  const Eigen::Array3d sides = positions.rowwise().maxCoeff() - positions.rowwise().minCoeff();
  const auto neighbours =
    NearestNeighbours(positions.array().colwise() / (sides > 0).select(sides, 1), Neighbours);
  const auto stronger = [&](int a, int b) { return levels(a) > levels(b); };
  std::vector<int> order(levels.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), stronger);
  Vector fades = Vector::Zero(levels.size());
  for (const int site : order)
  {
    const int uphill =
      *std::min_element(neighbours[site].begin(), neighbours[site].end(), stronger);
    if (stronger(uphill, site))
    {
      fades(site) = fades(uphill) + std::min(levels(uphill) - levels(site), 1.0);
    }
  }
  return fades.maxCoeff();
}

} // namespace

// Size alone cannot tell a tail from a site in another unit. But units differ by jumps, and a tail
// fades by degrees. Where one does, the sites are points of one field, and their sizes compare.
std::vector<bool> FindUnreached(const Vector& scales, const Points& positions)
{
  std::vector<int> varying;
  for (int site = 0; site < scales.size(); ++site)
  {
    if (scales(site) > 0 && positions.col(site).allFinite())
    {
      varying.push_back(site);
    }
  }
  std::vector<bool> unreached(scales.size());
  const Vector levels = scales(varying).array().log10();
  const double least = varying.empty() ? 0 : levels.maxCoeff() - TailDecades;
  if ((levels.array() < least).any() &&
    LongestFade(levels, positions(Eigen::all, varying)) >= FadeDecades)
  {
    for (std::size_t i = 0; i < varying.size(); ++i)
    {
      unreached[varying[i]] = levels(i) < least;
    }
  }
  return unreached;
}

} // namespace multiscale
