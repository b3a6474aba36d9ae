// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/PrepareOptions.h"
#include "Solver/Record.h"
#include "Solver/Summary.h"

#include <vector>

namespace multiscale
{

/// The usable sites of a record on one regular time grid: what every method starts from.
struct PreparedRecord
{
  /// (value - Mean) / Scale, with unit variance, of the sites that this rank holds.
  Series Values;
  Holdings Held;

  Vector Mean;
  Vector Scale;

  /// For each prepared site, its number in the record.
  std::vector<int> Sites;

  /// Cartesian and centred. Geographic positions lie on the Earth's sphere, in metres.
  Points Positions;

  /// The record's forcing series on the same grid, standardised.
  Series Forcing;

  /// Row t of Values is the time StartTime + t * TimeStep.
  double StartTime = 0;
  double TimeStep = 1;
};

/// Throws Error if the record's parts disagree, or if it or a setting is past a limit.
void Validate(const Record& record, const PrepareOptions& options);

/// Names the sites that have a fault, such as "has no values", and returns the others. Throws Error
/// if too few are left.
std::vector<int> ReportFaults(
  const Record& record, const std::vector<std::string>& faults, Summary& summary);

/// Notes in `summary` what it chose and which sites it left out. Throws Error.
PreparedRecord Prepare(const Record& record, const PrepareOptions& options, Summary& summary);

} // namespace multiscale
