// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Answers/Estimate.h"
#include "Solver/Record.h"
#include "Solver/Respond/Respond.h"

namespace multiscale
{

enum class Scenario
{
  Continue, ///< The sources go on at their recent level.
  Stop      ///< They do so until StopTime, and then end.
};

/// Times are those of the record.
struct OutlookOptions
{
  Scenario Future = Scenario::Continue;

  /// Zero stands for the end of the record.
  double StopTime = 0;

  /// How far past the end of the record to go. Zero goes as far as the record is long.
  double Duration = 0;

  /// A value of the signal, with its background. Zero stands for none.
  double Limit = 0;

  /// The share of the replicates that bands and intervals hold. Zero computes none.
  double BandLevel = 0.9;
};

/// What the curve of one site means for a limit. A time is missing if it does not come.
struct SiteOutlook
{
  /// When the curve first exceeds the limit, which may be in the past.
  Estimate LimitTime;

  /// When it has fallen below the limit for good.
  Estimate ClearTime;

  /// The share of the replicates that exceed the limit at or after the end of the record.
  double LimitProbability = Missing;

  /// The top of the curve from the end of the record on.
  double Peak = Missing;

  /// How far that top lies above the lowest value of the same span.
  double Change = Missing;
};

/// A forecast in absolute values, from the start of the record on.
struct Outlook
{
  Vector Times;

  /// One row per time and one column per site. Missing at a site of which the record cannot tell.
  Response Values;

  std::vector<SiteOutlook> Sites;
  std::vector<std::string> Warnings;
};

/// The times of the forecast for a record from `begin` to `end`. Throws Error.
Vector OutlookTimes(const Model& model, double begin, double end, double duration);

/// Carries the record on from its last samples. It may be longer than the one that was fitted.
/// `shift` is as for MatchedRecord. Throws Error and Aborted.
Outlook LookAhead(const Model& model, const Record& record, double shift,
  const OutlookOptions& options, Monitor& monitor);

} // namespace multiscale
