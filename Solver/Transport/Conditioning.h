// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Prepare.h"
#include "Solver/Statistics/Filtering.h"
#include "Solver/Transport/TransportOptions.h"

namespace multiscale
{

/// A record rid of what would pass for transport: its start-up, trends, and what sites share.
struct ConditionedRecord
{
  /// The links among these series are those of the record. Each has about unit variance.
  Series Values;

  /// Values times Scale is in the record's standardised units.
  Vector Scale;

  /// The filter that every series went through.
  Signal Prefilter = Signal::Ones(1);

  /// Whether the spread of the innovations was evened out over time, which biases gains.
  bool Steadied = false;
  bool SameStep = false;
};

ConditionedRecord Condition(
  const PreparedRecord& record, const TransportOptions& options, Summary& summary);

} // namespace multiscale
