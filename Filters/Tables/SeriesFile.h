// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Sites/SiteTable.h"
#include "Filters/Tables/TimeBase.h"
#include "Solver/Core/Types.h"

namespace multiscale
{

/// Series that share their stamps. These may be in any order, and may repeat.
struct SeriesBlock
{
  std::vector<double> Times;
  std::vector<std::string> Names;
  RowMatrix Values; ///< One row per time, one column per name.
};

/// What one netCDF file or one table holds, whatever its layout.
struct SeriesFile
{
  std::string Place; ///< For messages.
  std::string Sheet; ///< Of a workbook that has several.

  TimeBase Base;
  std::vector<SeriesBlock> Blocks;

  /// What the values are called, if one column has them all, and what the other numbers are.
  std::string ValueName;
  std::vector<std::string> OtherNames;

  /// The positions that the file itself carries.
  SiteTable Sites;

  ReadReport Report;
};

} // namespace multiscale
