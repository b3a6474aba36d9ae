// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Options.h"
#include "Solver/Prepare/Fault.h"
#include "Solver/Statistics/Filtering.h"
#include "Solver/Transport/Drivers/Diagnosis.h"

namespace multiscale
{

/// A series with no more than this share of gaps is treated as a whole one.
constexpr double FewGaps = 0.02;

/// A record rid of what would pass for transport: the faults of its sensors, its start-up, trends,
/// and what its sites share.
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
  Series Unstabilised;

  /// Per site, in the units of Values: the sensor's last digit, and the variance of the series
  /// before it was filtered.
  Vector Resolution;
  Vector Variance;

  /// Per own site, the rows of short gaps, which hold the series' expectation. Per site, their
  /// share.
  std::vector<Stretches> Bridged;
  Vector BridgedShare;

  /// What the record was like before.
  std::vector<Faults> SensorFaults;
  multiscale::Diagnosis Diagnosis;

  bool Differenced = false;
  bool SameStep = false;

  /// Those that were subtracted, and whether one is left for the search: see SuddenDriver.
  int CommonDrivers = 0;
  bool SuddenDriver = false;

  bool Stabilised() const { return this->Diagnosis.Bursty; }
  bool IsBridged(Index site) const { return this->BridgedShare(site) > FewGaps; }

  /// The taps that difference the series, if they were.
  Signal Prefilter() const { return Eigen::Vector2f(1, -1).head(1 + this->Differenced); }
};

/// `forcing` holds the known drivers, with the rows of the record.
ConditionedRecord Condition(
  PreparedRecord record, const Series& forcing, const Options& options, Monitor& monitor);

/// The running mean square of innovations, kept away from zero. Missing values do not count.
Signal RunningVariance(const SignalView& innovations);

} // namespace multiscale
