// SPDX-License-Identifier: BSD-3-Clause
#include "Testing/Solver/Transport/WeightedRegression.h"

#include <utility>

namespace multiscale
{

WeightedRegression::WeightedRegression(const Signal& target, const Signal& weights, Series sources,
  const ShapeGrid& grid, double samples)
  : Weights(weights / (weights.sum() + 1e-20F))
  , Sources(std::move(sources))
  , Lags(grid.Lags)
{
  this->Match = this->ProductsWith(target, 0, this->Sources.cols());
  this->Total = this->Weights.dot(target.cwiseAbs2()) + 1e-12;
  this->Samples = samples;
  this->Norms = Eigen::MatrixXf::NullaryExpr(grid.Size(), this->Sources.cols(),
    [&](Index shape, Index c) {
      return this->Weights.dot(Filter(this->Sources.col(c), grid.Kernels.row(shape)).cwiseAbs2());
    });
}

Eigen::MatrixXf WeightedRegression::Overlap(
  int candidate, const Signal& kernel, int other, int count) const
{
  return this->ProductsWith(Filter(this->Sources.col(candidate), kernel), other, count);
}

Eigen::MatrixXf WeightedRegression::ProductsWith(const Signal& signal, int first, int count) const
{
  Signal weighted = Signal::Zero(signal.size() + this->Lags);
  weighted.head(signal.size()) = signal.cwiseProduct(this->Weights);
  Eigen::MatrixXf products = Eigen::MatrixXf::Zero(this->Lags + 1, count);
  for (int c = 0; c < count; ++c)
  {
    AddSlidingProducts(weighted.data(), this->Sources.col(first + c), products.col(c));
  }
  return products;
}

} // namespace multiscale
