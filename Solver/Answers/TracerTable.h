// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Answers/Estimate.h"
#include "Solver/Model/Model.h"
#include "Solver/Record.h"

namespace multiscale
{

/// What a tracer test measured between one source and one site, in the units of the record.
struct TracerRow
{
  int Source = 0;
  int Site = 0;

  /// In a straight line.
  double Distance = 0;

  /// The mean travel time, from the middle of the release.
  Estimate Delay;

  /// Of convection and dispersion along that line.
  Estimate Speed;
  Estimate Dispersivity;

  /// The rise at the site, per unit of a steady rise at the source.
  Estimate Gain;

  /// The discharge times the area under the whole curve, also its part after the record; and that
  /// over the logged mass.
  Estimate MassRecovered;
  Estimate ShareRecovered;

  /// The share of the curve's area that has passed by the end of the record.
  double ShareSeen = 0;

  /// The root mean square of what the fit leaves at the site.
  double Misfit = 0;
};

/// One row for each source and each site that the record shows it to reach, by source and then by
/// delay. `log` is the fit's, and `discharge` has one value per site or none. Throws Error.
std::vector<TracerRow> TabulateBreakthroughs(
  const Model& model, const std::vector<Injection>& log, const Vector& discharge);

} // namespace multiscale
