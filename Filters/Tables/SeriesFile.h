// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Sites/SiteTable.h"
#include "Filters/Tables/Text/Times.h"

namespace multiscale
{

/// Series that share their stamps. These may be in any order, and may repeat.
struct SeriesBlock
{
  std::vector<double> Times;
  std::vector<std::string> Names;
  RowMatrix Values; ///< One row per time, one column per name.
};

/// What one file holds, whatever its format and layout.
struct SeriesFile
{
  TimeBase Base;
  std::vector<SeriesBlock> Blocks;

  /// The positions that the file itself carries.
  SiteTable Sites;

  ReadReport Report;
};

} // namespace multiscale
