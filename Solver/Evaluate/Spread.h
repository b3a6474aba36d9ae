// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

/// The mean and standard deviation of the folds' errors, without the folds that have none.
struct Spread
{
  explicit Spread(const Vector& errors)
  {
    const auto known = errors.array().isFinite();
    this->Count = known.count();
    if (this->Count == 0)
    {
      return;
    }
    this->Mean = known.select(errors, 0).sum() / this->Count;
    const double squares = known.select(errors.array() - this->Mean, 0).square().sum();
    this->Deviation = std::sqrt(squares / std::max<Index>(this->Count - 1, 1));
  }

  Index Count = 0;
  double Mean = Missing;
  double Deviation = Missing;
};

} // namespace multiscale
