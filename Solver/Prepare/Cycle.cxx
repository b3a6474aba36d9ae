// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Cycle.h"

#include "Solver/Parallel/Parallel.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace multiscale
{

void RemoveCycle(Series& values, double period)
{
  constexpr double mostHarmonics = 12;
  const Index harmonics = std::min(mostHarmonics, period / 2 + 1e-6);
  const Index steps = values.rows();
  const Eigen::ArrayXd phase = Eigen::ArrayXd::LinSpaced(steps, 0, (steps - 1) * 2 * Pi / period);
  Matrix basis = Matrix::Ones(steps, 2 * harmonics + 1);
  for (Index k = 0; k < harmonics; ++k)
  {
    basis.col(2 * k) = ((k + 1) * phase).cos();
    basis.col(2 * k + 1) = ((k + 1) * phase).sin();
  }
  // The ridge covers a sine that is zero at every step, and phases that a site never samples.
  const Matrix complete =
    basis.transpose() * basis + 1e-6 * Matrix::Identity(basis.cols(), basis.cols());

  ParallelFor(values.cols(),
    [&](Index site)
    {
      auto column = values.col(site);
      Vector known = column.cast<double>();
      Matrix normal = complete;
      for (Index step = 0; step < steps; ++step)
      {
        if (std::isnan(known[step]))
        {
          known[step] = 0;
          normal.noalias() -= basis.row(step).transpose() * basis.row(step);
        }
      }
      const Vector weights = normal.ldlt().solve(basis.transpose() * known);
      column -= (basis.leftCols(2 * harmonics) * weights.head(2 * harmonics)).cast<float>();
    });
}

} // namespace multiscale
