// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/PrepareOptions.h"
#include "Solver/Prepare/TimeGrid.h"
#include "Solver/Record.h"
#include "Solver/Summary.h"

namespace multiscale
{

/// Series in single precision, whatever their size: a value is Offset + Scale * Values.
struct ScaledSeries
{
  Series Values;
  Vector Offset;
  Vector Scale;

  /// Gives each column that varies zero mean and unit variance, and the others a Scale of zero.
  void Standardise();
};

/// Puts the rows of a record that lie in the window on one grid. Throws Error.
class Gridding
{
public:
  Gridding(const Record& record, const PrepareOptions& options, Summary& summary);

  const TimeGrid& GetGrid() const { return this->Grid; }

  /// `values` has the rows of the record.
  ScaledSeries Apply(const RowMatrix& values, bool logarithm) const;

private:
  void ChooseRows(const Record& record, const PrepareOptions& options, Summary& summary);
  double ChooseStep(const Record& record) const;
  Samples Present(const Eigen::Ref<const Vector, 0, Eigen::InnerStride<>>& column) const;
  Vector OnGrid(const Eigen::Ref<const Vector>& column) const;

  std::vector<double> Times; ///< Of the rows that are used.
  Index FirstRow = 0;
  TimeGrid Grid;
  bool RowsAreSteps = false;
};

/// Fewer steps, or fewer values at a site, support no fit.
constexpr Index MinimumSteps = 12;

} // namespace multiscale
