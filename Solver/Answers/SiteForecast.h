// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Answers/MatchedRecord.h"
#include "Solver/Field/SourceModel.h"
#include "Solver/Kernels/History.h"

namespace multiscale
{

/// For each draw, the history of each source. Draw 0 is as expected, and the others are replicates.
using Futures = std::vector<std::vector<History>>;

/// One site's curve, tied to its last samples. Times are steps of the model, and values are in the
/// units of the record.
class SiteForecast
{
public:
  /// The site must have been fitted, and have samples. Keeps references to `model` and `futures`.
  SiteForecast(
    const SourceModel& model, const Futures& futures, const MatchedRecord& record, int site);

  /// Whether a source is known to lead here, or a field says that none does.
  bool IsKnown() const { return !this->Inflows.empty() || !this->Fitted.Field.IsEmpty(); }

  /// At increasing steps. A replicate has its own sources and passages, and its own error.
  Eigen::ArrayXd Curve(Index draw, const Eigen::ArrayXd& steps) const;

  /// Without negative concentrations.
  Eigen::ArrayXd Possible(const Eigen::ArrayXd& values) const { return values.max(this->Least); }

private:
  void Connect();

  /// Above the site's background, by the model alone.
  Eigen::ArrayXd Rise(Index draw, const Eigen::ArrayXd& steps) const;

  /// The standard deviation of what the fit leaves of such rises.
  Eigen::ArrayXd Scatter(const Eigen::ArrayXd& rise) const;

  const SourceModel& Fitted;
  const Futures& Sources;
  int Site;
  double Background;
  double Least;
  std::vector<Arrival> Inflows;

  double Today = 0;  ///< The last sample.
  double Lately = 1; ///< The mean age of the samples that make today's state.
  double Offset = 0; ///< By how much they lie above the model.
  double Memory = 1; ///< The mean travel time to here.
  double RelativeError = 0;
  double LeastError = 0;
};

} // namespace multiscale
