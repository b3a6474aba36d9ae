// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"
#include "Solver/Transport/Sources/Curves/CurveFit.h"

namespace multiscale
{

/// A site with logged releases. The part of its curve that the log explains is what it passes on,
/// free of noise and gaps, and the rest has come from other sources.
class LoggedWell
{
public:
  /// `logged` has the rates of release. Keeps a reference to `curve`.
  LoggedWell(const Curve& curve, const Source& logged, Index lastStep);
  LoggedWell(const LoggedWell&) = delete;
  LoggedWell& operator=(const LoggedWell&) = delete;

  /// Whether the samples show the releases. If not, the well is only a place.
  bool ShowsReleases() const { return !this->Fit.Feeds.empty() && this->Fit.Feeds[0].Way.Gain > 0; }

  /// Fits the well's answer to the log, given what flows in at the curve's times, and makes that
  /// the values of `source`.
  void Refit(const Eigen::ArrayXd& inflow, Source& source);

  /// The curve without that answer.
  Curve Rest;

private:
  const Curve& Measured;
  Curve Own;
  std::vector<Input> Log;
  double MassPerRate;
  CurveFit Fit;
};

} // namespace multiscale
