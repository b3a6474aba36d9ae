// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Parallel/Holdings.h"

namespace multiscale
{

/// The series of a rank's own sites and of those that it has borrowed, by the sites' numbers.
class SiteSeries
{
public:
  /// It keeps a reference to `own`.
  explicit SiteSeries(const Series& own, Holdings holdings = {});

  /// Fetches those of `sites` that other ranks hold, in place of the last ones.
  void Borrow(const std::vector<int>& sites);

  Series::ConstColXpr operator[](int site) const;

  Index Steps() const { return this->Own.rows(); }
  Index Count() const { return this->Held.Total(this->Own.cols()); }

  const Series& Own;
  const Holdings Held;

private:
  bool Owns(int site) const;

  /// In order, with a column each.
  std::vector<int> Borrowed;
  Series Copies;
};

/// The series in any of the `lists`, in order and once each.
std::vector<int> Distinct(const std::vector<std::vector<int>>& lists);

} // namespace multiscale
