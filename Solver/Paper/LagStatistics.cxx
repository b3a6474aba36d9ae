// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/LagStatistics.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace multiscale
{
namespace
{

constexpr Index SpareColumns = 6;

/// The lagged products whose later factor lies in `rows`.
Eigen::MatrixXf SumsOver(const Series& values, const std::vector<NodePair>& pairs, int lags,
  const Stretches& rows, Monitor* monitor)
{
  Eigen::MatrixXf sums = Eigen::MatrixXf::Zero(2 * lags + 1, pairs.size() + SpareColumns);
  for (const Stretch stretch : rows)
  {
    const auto withPast = values.middleRows(stretch.Begin - lags, stretch.Size() + lags);
    sums.leftCols(pairs.size()) += LaggedProducts(withPast, pairs, lags, monitor);
    sums.leftCols(pairs.size()) -= LaggedProducts(withPast.topRows(lags), pairs, lags, monitor);
  }
  return sums;
}

} // namespace

LagStatistics::LagStatistics(const Series& values, const std::vector<NodePair>& pairs, int lags,
  Stretches rows, Monitor* monitor)
  : Values(values)
  , Pairs(pairs)
  , FirstPair(values.cols() + 1, 0)
  , Sums(SumsOver(values, pairs, lags, rows, monitor))
{
  for (const NodePair pair : pairs)
  {
    ++this->FirstPair[pair.First + 1];
  }
  std::partial_sum(this->FirstPair.begin(), this->FirstPair.end(), this->FirstPair.begin());
  this->SetRows(std::move(rows));
}

LagStatistics LagStatistics::Outside(Stretch range) const
{
  const Stretches inside = Within(this->Rows, range);
  LagStatistics rest = *this;
  rest.Sums -= SumsOver(this->Values, this->Pairs, this->Lags(), inside, nullptr);
  rest.SetRows(Without(this->Rows, inside));
  return rest;
}

void LagStatistics::SetRows(Stretches rows)
{
  this->Rows = std::move(rows);
  this->Count = std::max<Index>(CountRows(this->Rows), 1);
  const int lags = this->Lags();
  this->Ends.assign(this->Values.cols(), Eigen::MatrixXf(lags, 2 * this->Rows.size()));
  for (Index column = 0; column < this->Values.cols(); ++column)
  {
    Index next = 0;
    for (const Stretch stretch : this->Rows)
    {
      for (const int row : { stretch.Begin, stretch.End })
      {
        this->Ends[column].col(next++) =
          this->Values.col(column).segment(row - lags, lags).reverse();
      }
    }
  }
}

Index LagStatistics::PairIndex(int first, int second) const
{
  const auto [low, high] = std::minmax(first, second);
  return std::lower_bound(this->Pairs.begin() + this->FirstPair[low],
           this->Pairs.begin() + this->FirstPair[low + 1], high,
           [](NodePair stored, int wanted) { return stored.Second < wanted; }) -
    this->Pairs.begin();
}

Eigen::VectorXf LagStatistics::Border(int first, int second) const
{
  const auto means =
    this->Sums.col(this->PairIndex(first, second)) * static_cast<float>(1 / this->Count);
  return first <= second ? Eigen::VectorXf(means) : Eigen::VectorXf(means.reverse());
}

Eigen::VectorXf LagStatistics::Slope(int response, int source) const
{
  return this->Border(response, source).tail(this->Lags());
}

void LagStatistics::Gram(int first, int second, Eigen::Ref<Eigen::MatrixXf> block) const
{
  // A step along a diagonal takes in a row before each stretch and drops its last row.
  const int lags = this->Lags();
  const Eigen::MatrixXf &left = this->Ends[first], &right = this->Ends[second];
  const float share = 1 / this->Count;
  block.setZero();
  for (Index end = 0; end < left.cols(); end += 2)
  {
    for (int q = 0; q < lags; ++q)
    {
      block.col(q) +=
        share * right(q, end) * left.col(end) - share * right(q, end + 1) * left.col(end + 1);
    }
  }
  Eigen::VectorXf diagonals = this->Border(second, first);
  for (int q = 0; q < lags; ++q)
  {
    auto column = diagonals.segment(lags - q, lags);
    column += block.col(q);
    block.col(q) = column;
  }
}

} // namespace multiscale
