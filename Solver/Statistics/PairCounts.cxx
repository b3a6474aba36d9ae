// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/PairCounts.h"

namespace multiscale
{

PairCounts::PairCounts(const Stretches& present, Index steps, int reach)
  : Reach(reach)
  , Before(steps + 1 + 2 * reach)
{
  int entry = 0, count = 0;
  for (const Stretch stretch : present)
  {
    for (; entry <= reach + stretch.Begin; ++entry)
    {
      this->Before(entry) = count;
    }
    for (; entry <= reach + stretch.End; ++entry)
    {
      this->Before(entry) = ++count;
    }
  }
  this->Before.tail(this->Before.size() - entry).setConstant(count);
}

Eigen::VectorXf PairCounts::With(const Stretches& second) const
{
  const Index lags = 2 * this->Reach + 1;
  Eigen::VectorXi counts = Eigen::VectorXi::Zero(lags);
  for (const Stretch stretch : second)
  {
    counts += this->Before.segment(stretch.End, lags) - this->Before.segment(stretch.Begin, lags);
  }
  return counts.cast<float>();
}

} // namespace multiscale
