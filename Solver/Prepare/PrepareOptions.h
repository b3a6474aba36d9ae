// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <limits>

namespace multiscale
{

/// How a record is put on its time grid. Times are in the record's unit.
struct PrepareOptions
{
  /// The grid's step. Zero takes the record's usual one.
  double TimeStep = 0;

  /// Only times in this window are fitted.
  double WindowBegin = -std::numeric_limits<double>::infinity();
  double WindowEnd = std::numeric_limits<double>::infinity();

  /// Fit the logarithm of the signal.
  bool LogTransform = false;

  /// A cycle of this length is removed from each site. Zero removes none.
  double Period = 0;

  /// Replace lone outliers that neither decay nor show at a nearby site by their neighbours' mean.
  bool RemoveSpikes = true;
};

/// Every field must be listed, or a Fitter would miss its change.
template <typename Archive>
void Fields(Archive& archive, PrepareOptions& options)
{
  archive(options.TimeStep, options.WindowBegin, options.WindowEnd, options.LogTransform,
    options.Period, options.RemoveSpikes);
}

} // namespace multiscale
