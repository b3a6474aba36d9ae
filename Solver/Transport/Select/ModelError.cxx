// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Select/ModelError.h"

namespace multiscale
{

double ModelError(const std::vector<TargetFit>& fits, double leastLogOdds)
{
  double doubtful = 0, all = 0;
  for (const TargetFit& fit : fits)
  {
    for (Index c = 0; c < fit.MeanKernels.cols(); ++c)
    {
      const Link* link = fit.LinkFrom(fit.Candidates[c]);
      const double gain = fit.MeanKernels.col(c).sum();
      all += gain;
      doubtful += link && link->LogOdds > leastLogOdds ? 0 : gain;
    }
  }
  return all > 0 ? doubtful / all : 0;
}

} // namespace multiscale
