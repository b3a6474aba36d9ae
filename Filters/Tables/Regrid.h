// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/SeriesFile.h"
#include "Filters/Tables/Sites/Catalogue.h"
#include "Solver/Prepare/TimeGrid.h"

namespace multiscale
{

struct GriddedSeries
{
  TimeGrid Grid; ///< In the numbers of the time base.
  std::string Unit;
  double UnitLength = 1; ///< In the same numbers.
  RowMatrix Values;      ///< One column per name of the catalogue.

  /// Per site, in the numbers of the time base. Empty if all lie on the grid, or a step was given.
  std::vector<Samples> AsSampled;
};

/// Puts all series on one regular grid. `step` is in the unit that suits them; zero takes their
/// usual one. A table that is already on the grid is moved, not copied. Throws Error.
GriddedSeries Regrid(std::vector<SeriesBlock> blocks, const Catalogue& catalogue,
  const TimeBase& base, double step, ReadReport& report);

} // namespace multiscale
