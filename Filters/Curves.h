// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Respond/Respond.h"

#include <string>
#include <vector>

class vtkTable;

namespace multiscale
{

namespace arrays
{
constexpr const char* Time = "Time";

/// They follow a curve's name in the names of its band.
constexpr const char* LowerSuffix = " (lower)";
constexpr const char* UpperSuffix = " (upper)";
} // namespace arrays

std::string ComponentName(Index component);

/// `names`, with primes added to any whose columns would replace Time or those of another.
std::vector<std::string> ColumnNames(std::vector<std::string> names);

/// Time from 0, a column under each of the `names`, and then the bands if there are any.
void FillCurves(const Response& response, const std::vector<std::string>& names, double timeStep,
  vtkTable* table);

} // namespace multiscale
