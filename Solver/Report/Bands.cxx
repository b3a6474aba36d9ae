// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Report/Bands.h"

#include <algorithm>

namespace multiscale
{
namespace
{

// Where the lower limit lies among the sorted samples, counted from 0. A further sample falls below
// the k-th of n with probability k / (n + 1).
double LowerRank(Index count, double level)
{
  return std::max(0.0, (1 - level) / 2 * static_cast<double>(count + 1) - 1);
}

// How many of the lowest samples decide the value at `rank`.
Index Depth(double rank)
{
  return static_cast<Index>(std::ceil(rank)) + 1;
}

template <typename Value>
Value Interpolate(const Value& below, const Value& above, double rank)
{
  return below + (rank - std::floor(rank)) * (above - below);
}

double ValueAtRank(std::vector<float>& samples, double rank)
{
  const Index depth = Depth(rank);
  std::partial_sort(samples.begin(), samples.begin() + depth, samples.end());
  return Interpolate<double>(samples[static_cast<Index>(rank)], samples[depth - 1], rank);
}

Vector ValueAtRank(const Eigen::ArrayXXf& lowest, double rank)
{
  return Interpolate<Vector>(lowest.col(static_cast<Index>(rank)).cast<double>(),
    lowest.rightCols<1>().cast<double>(), rank);
}

// One pass of insertion sort, for all steps at once.
template <typename Curve>
void Insert(Eigen::ArrayXXf& lowest, const Curve& curve)
{
  for (Index rank = lowest.cols() - 1; rank > 0; --rank)
  {
    lowest.col(rank) = lowest.col(rank).min(lowest.col(rank - 1).max(curve));
  }
  lowest.col(0) = lowest.col(0).min(curve);
}

} // namespace

Interval CentralInterval(std::vector<float> samples, double level)
{
  if (samples.empty())
  {
    return {};
  }
  const double rank = LowerRank(static_cast<Index>(samples.size()), level);
  const double lower = ValueAtRank(samples, rank);
  std::transform(samples.begin(), samples.end(), samples.begin(), std::negate<>());
  return { lower, 0 - ValueAtRank(samples, rank) };
}

Band::Band(Index steps, Index count, double level)
  : Steps(steps)
  , Outstanding(count)
  , Rank(LowerRank(count, level))
{
}

void Band::Add(const Eigen::Ref<const Eigen::ArrayXf>& curve)
{
  if (this->Lowest.size() == 0)
  {
    this->Lowest.setConstant(this->Steps, Depth(this->Rank), std::numeric_limits<float>::max());
    this->Highest = this->Lowest;
  }
  Insert(this->Lowest, curve);
  Insert(this->Highest, -curve);
  --this->Outstanding;
}

void Band::Finish(Eigen::Ref<Vector> lower, Eigen::Ref<Vector> upper)
{
  if (this->Lowest.size() == 0)
  {
    lower.setZero();
    upper.setZero();
    return;
  }
  for (Index zeros = std::min(this->Outstanding, Depth(this->Rank)); zeros > 0; --zeros)
  {
    this->Add(Eigen::ArrayXf::Zero(this->Steps));
  }
  lower = ValueAtRank(this->Lowest, this->Rank);
  upper = 0 - ValueAtRank(this->Highest, this->Rank).array();
}

double Band::Bytes() const
{
  return 2.0 * sizeof(float) * static_cast<double>(this->Steps * Depth(this->Rank));
}

} // namespace multiscale
