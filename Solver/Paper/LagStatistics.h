// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Hierarchy/Coverage.h"
#include "Solver/Statistics/LaggedProducts.h"

namespace multiscale
{

/// The exact normal equations of regressions on the lags 1 to Q of some columns, without their
/// design matrix. The series must have no missing values.
class LagStatistics
{
public:
  /// Sums over `rows`, each of which needs Q rows before it. `pairs` must be sorted, with First at
  /// most Second. It keeps references to `values` and `pairs`.
  LagStatistics(const Series& values, const std::vector<NodePair>& pairs, int lags, Stretches rows,
    Monitor* monitor = nullptr);

  /// The statistics of the rows outside `range`.
  LagStatistics Outside(Stretch range) const;

  int Lags() const { return this->Sums.rows() / 2; }
  double Samples() const { return this->Count; }

  /// The mean of response[t] source[t - p], for p from 1.
  Eigen::VectorXf Slope(int response, int source) const;

  /// Entry (p - 1, q - 1) is the mean of first[t - p] second[t - q].
  void Gram(int first, int second, Eigen::Ref<Eigen::MatrixXf> block) const;

private:
  friend class ResidualSlopes;

  /// The column of Sums for two series in either order.
  Index PairIndex(int first, int second) const;
  /// Entry Q + lag is the mean of first[t] second[t - lag], and Q - lag that of the reverse.
  Eigen::VectorXf Border(int first, int second) const;

  void SetRows(Stretches rows);

  const Series& Values;
  const std::vector<NodePair>& Pairs;
  std::vector<Index> FirstPair; ///< Where the pairs of each First begin.
  Stretches Rows;
  double Count = 0;

  /// A column per pair, and some of zeros so that whole vectors can be read past the last.
  Eigen::MatrixXf Sums;

  /// Per column, the Q values before the begin and before the end of each stretch, latest first.
  std::vector<Eigen::MatrixXf> Ends;
};

} // namespace multiscale
