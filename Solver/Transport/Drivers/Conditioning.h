// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Statistics/Filtering.h"
#include "Solver/Transport/Drivers/Diagnosis.h"
#include "Solver/Transport/TransportOptions.h"

namespace multiscale
{

/// A record rid of what would pass for transport: its start-up, trends, and what its sites share.
struct ConditionedRecord
{
  /// The links among these series are those of the record. Each has unit variance.
  Series Values;
  Holdings Held;

  /// Values times Scale is in the record's standardised units.
  Vector Scale;

  /// Per site, the share of its steps that count. It is less than 1 where drivers explained so
  /// much that the errors of removing them make up part of the rest.
  Vector Reliability;

  /// Empty, unless the innovations of Values were evened out in size. That finds better links but
  /// biases their gains, so these are the series without it, in the same units.
  Series Unsteadied;

  /// What the record was like before.
  multiscale::Diagnosis Diagnosis;

  bool Differenced = false;
  bool SameStep = false;
  int CommonDrivers = 0;

  bool Steadied() const { return this->Diagnosis.Bursty; }
};

/// `forcing` holds the known drivers, with the rows of the record.
ConditionedRecord Condition(const PreparedRecord& record, const Series& forcing,
  const TransportOptions& options, Monitor& monitor);

/// The running mean square of innovations, kept away from zero. Missing values do not count.
Signal RunningVariance(const SignalView& innovations);

} // namespace multiscale
