// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Parallel/SiteSums.h"

#include "Solver/Parallel/Distribute.h"

#include <algorithm>

namespace multiscale
{

ExactSum::ExactSum(Index steps, Index sums)
  : Sums(Matrix::Zero(steps, sums))
{
}

void ExactSum::Add(Index sum, const Eigen::Ref<const Eigen::VectorXf>& term)
{
  // The last digit of a double of this size is worth 2^-30.
  constexpr double Large = 1.5 * (1 << 22);
  const std::lock_guard<std::mutex> lock(this->Lock);
  this->Sums.col(sum) += term.unaryExpr([](float value) { return (value + Large) - Large; });
}

Series ExactSum::Total(const Holdings& holdings)
{
  holdings.Sum(this->Sums);
  return this->Sums.cast<float>();
}

void ForEachGroup(Index columns, const std::function<void(Index, Index)>& task)
{
  constexpr Index Size = Holdings::Group;
  ParallelFor((columns + Size - 1) / Size,
    [&](Index group) { task(group * Size, std::min(Size, columns - group * Size)); });
}

Series WeightedSums(const Holdings& holdings, const Series& own, const Eigen::MatrixXf& weights)
{
  ExactSum sums(own.rows(), weights.cols());
  ForEachGroup(own.cols(),
    [&](Index first, Index count)
    {
      const Series part =
        own.middleCols(first, count) * weights.middleRows(holdings.First() + first, count);
      for (Index sum = 0; sum < part.cols(); ++sum)
      {
        sums.Add(sum, part.col(sum));
      }
    });
  return sums.Total(holdings);
}

Eigen::MatrixXf ProductsWithSites(const Holdings& holdings, const Series& own, const Series& others)
{
  Eigen::MatrixXf products(own.cols(), others.cols());
  ForEachGroup(own.cols(),
    [&](Index first, Index count)
    { products.middleRows(first, count) = own.middleCols(first, count).transpose() * others; });
  return Join(holdings, std::move(products));
}

Eigen::VectorXf SumOverSites(const Holdings& holdings, Index columns, Index steps,
  const std::function<Eigen::VectorXf(Index)>& term)
{
  ExactSum sum(steps, 1);
  ParallelFor(columns, [&](Index column) { sum.Add(0, term(column)); });
  return sum.Total(holdings);
}

} // namespace multiscale
