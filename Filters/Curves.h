// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "ArrayNames.h"
#include "Solver/Respond/Respond.h"

#include <string>
#include <vector>

class vtkTable;

namespace multiscale
{

std::string ComponentName(Index component);

/// `names`, with primes added to any whose columns would replace Time or those of another.
std::vector<std::string> ColumnNames(std::vector<std::string> names);

/// Time from 0, a column under each of the `names`, and then the bands if there are any.
void FillCurves(const Response& response, const std::vector<std::string>& names, double timeStep,
  vtkTable* table);

/// The same at any times.
void FillCurves(const Response& response, const std::vector<std::string>& names,
  const Vector& times, vtkTable* table);

} // namespace multiscale
