// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/ReadReport.h"
#include "Filters/Tables/Sites/Catalogue.h"
#include "Filters/Tables/Text/TimeColumns.h"

namespace multiscale
{

/// Where a table has its times, sites and values.
struct Layout
{
  TimeColumns Times;

  /// The columns that are whole series, or -1, and the names of those series.
  std::vector<int> Series;
  std::vector<std::string> Names;

  /// The column of site names in a long table, and that of the values in any but a wide one.
  int Site = -1;
  int Value = -1;
  std::vector<std::string> OtherNumbers; ///< The headers that the values were chosen from.

  /// Columns that may tell quantities apart, and the quantity to read, if one was asked for.
  std::vector<int> Labels;
  std::string Quantity;
};

/// A table that holds none of the series that are asked for. Others in its file may.
struct NoSeries : Error
{
  using Error::Error;
};

/// The column of a long table that names the sites, or -1.
int FindSiteColumn(const TableHead& head, const Catalogue& catalogue);

/// The names of the sites settle it: they head columns, fill a column or are in the file's.
/// Throws Error, or NoSeries.
Layout FindLayout(const TableHead& head, const Catalogue& catalogue, const ReadOptions& options,
  ReadReport& report);

} // namespace multiscale
