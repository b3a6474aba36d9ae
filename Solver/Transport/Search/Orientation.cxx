// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/Orientation.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/SiteSeries.h"
#include "Solver/Statistics/Filtering.h"

#include <Eigen/SparseCholesky>

#include <cmath>

namespace multiscale
{
namespace
{

/// Per site and neighbour (a column), how alike their changes are, and how far the site's trail.
std::vector<Eigen::Matrix2Xf> Compare(
  const Series& values, const Holdings& held, const std::vector<std::vector<int>>& neighbours)
{
  const Index steps = values.rows() - 1;
  Series changes(steps, values.cols());
  ParallelFor(values.cols(),
    [&](Index site)
    {
      changes.col(site) = ZeroFilled(values.col(site).tail(steps) - values.col(site).head(steps));
      changes.col(site).normalize();
    });
  SiteSeries series(changes, held);
  const auto near = neighbours.begin() + held.First();
  series.Borrow(Distinct({ near, near + values.cols() }));
  return ForEachSite(held, values.cols(),
    [&](Index column)
    {
      Eigen::Matrix2Xf comparison(2, near[column].size());
      for (Index n = 0; n < comparison.cols(); ++n)
      {
        const SignalView own = changes.col(column), theirs = series[near[column][n]];
        comparison.col(n) << std::max(own.dot(theirs), 0.0F),
          own.tail(steps - 1).dot(theirs.head(steps - 1)) -
          own.head(steps - 1).dot(theirs.tail(steps - 1));
      }
      return comparison;
    });
}

} // namespace

Vector Lateness(
  const Series& values, const Holdings& held, const std::vector<std::vector<int>>& neighbours)
{
  const Index sites = neighbours.size();
  const std::vector<Eigen::Matrix2Xf> comparisons = Compare(values, held, neighbours);

  // Least squares on the pairs' lags, in which the most alike pairs, the adjacent ones, prevail.
  std::vector<Eigen::Triplet<double>> laplacian;
  Vector pull = Vector::Zero(sites);
  for (int site = 0; site < sites; ++site)
  {
    laplacian.emplace_back(site, site, 1e-6);
    for (Index n = 0; n < comparisons[site].cols(); ++n)
    {
      const int other = neighbours[site][n];
      const double likeness = comparisons[site](0, n), lag = comparisons[site](1, n);
      const double weight = std::pow(likeness / (1.01 - likeness * likeness), 3);
      for (const auto& [end, sign] : { std::pair(site, 1), std::pair(other, -1) })
      {
        laplacian.emplace_back(end, site, sign * weight);
        laplacian.emplace_back(end, other, -sign * weight);
        pull(end) += sign * weight * lag;
      }
    }
  }
  Eigen::SparseMatrix<double> system(sites, sites);
  system.setFromTriplets(laplacian.begin(), laplacian.end());
  return Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(system).solve(pull);
}

} // namespace multiscale
