// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"
#include "Solver/Record.h"

namespace multiscale
{

/// A record's samples as they were taken, at the sites of a model. Sites are matched by name.
struct MatchedRecord
{
  /// `shift` is the time on the model's axis at which that of the record has its zero. Throws Error
  /// if the two have no site in common, or differ in their unit of time.
  MatchedRecord(const Model& model, const Record& record, double shift);

  /// Per site of the model, on the model's axis. Empty for a site that the record lacks.
  std::vector<Eigen::ArrayXd> Times;
  std::vector<Eigen::ArrayXd> Values;

  double Shift = 0;

  /// Zero if no sample is negative, else minus infinity: levels and corrected signals may be.
  double LeastPossible = 0;
};

/// Throws Error if the record and the model name different units of time.
void RequireSameTimeUnit(const Model& model, const Record& record);

} // namespace multiscale
