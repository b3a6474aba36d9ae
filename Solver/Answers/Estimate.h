// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"

#include <functional>

namespace multiscale
{

/// A number with its interval. Whatever the record cannot tell is missing.
struct Estimate
{
  double Value = Missing;
  double Lower = Missing;
  double Upper = Missing;
};

/// The passage with the gain, the mean and the spread that it has in one replicate.
Passage InReplicate(const Connection& connection, Index replicate);

/// A quantity of a connection's passage, with the interval of IntervalLevel among the replicates.
Estimate EstimateOf(
  const Connection& connection, const std::function<double(const Passage&)>& quantity);

/// Whether the record itself shows this arrival, which may else be the field's guess.
bool IsSeen(const Arrival& arrival);

} // namespace multiscale
