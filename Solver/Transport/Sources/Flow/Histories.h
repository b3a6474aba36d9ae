// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"
#include "Solver/Transport/Sources/Curves/CurveFit.h"

namespace multiscale
{

/// Sets the values of the inferred sources to those that best explain all curves through their
/// present passages. They are never negative, change no more than the curves ask for, and begin as
/// long before the record as tracer takes to arrive.
void FitHistories(std::vector<Source>& sources, const std::vector<CurveFit>& fits,
  const std::vector<Input>& inputs, Index lastStep);

} // namespace multiscale
