// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Orientation.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Statistics/Filtering.h"

#include <Eigen/SparseCholesky>

#include <cmath>

namespace multiscale
{

Vector Lateness(const Series& values, const std::vector<std::vector<int>>& neighbours)
{
  const Index sites = values.cols(), steps = values.rows() - 1;
  Series changes(steps, sites);
  ParallelFor(sites,
    [&](Index site)
    {
      changes.col(site) = ZeroFilled(values.col(site).tail(steps) - values.col(site).head(steps));
      changes.col(site).normalize();
    });

  // Least squares on the pairs' lags, in which the most alike pairs, the adjacent ones, prevail.
  std::vector<Eigen::Triplet<double>> laplacian;
  Vector pull = Vector::Zero(sites);
  for (int site = 0; site < sites; ++site)
  {
    laplacian.emplace_back(site, site, 1e-6);
    for (const int other : neighbours[site])
    {
      const auto own = changes.col(site), theirs = changes.col(other);
      const double likeness = std::max(own.dot(theirs), 0.0F);
      const double lag = own.tail(steps - 1).dot(theirs.head(steps - 1)) -
        own.head(steps - 1).dot(theirs.tail(steps - 1));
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
