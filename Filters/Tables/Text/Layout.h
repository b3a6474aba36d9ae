// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/ReadReport.h"
#include "Filters/Tables/Text/TableHead.h"

namespace multiscale
{

/// The series that are asked for: the sites of a sites table, if there is one, then the forcing.
struct Catalogue
{
  Catalogue(std::vector<std::string> sites, const std::vector<std::string>& forcing);

  std::vector<std::string> Names;
  int SiteCount;
  NameIndex Index;

  bool IsSite(int place) const { return place >= 0 && place < this->SiteCount; }
};

/// Where a table has its times, sites and values.
struct Layout
{
  std::vector<int> Times;

  /// The columns that are whole series, or -1, and the names of those series.
  std::vector<int> Series;
  std::vector<std::string> Names;

  /// In a long table, the columns of site names and of their values.
  int Site = -1;
  int Value = -1;

  /// Columns that may tell quantities apart, and the quantity to read, if one was asked for.
  std::vector<int> Labels;
  std::string Quantity;
};

/// The column of a long table that names the sites, or -1.
int FindSiteColumn(const TableHead& head, const Catalogue& catalogue);

/// The names of the sites settle it: they head columns, fill a column or are the file's. Throws
/// Error.
Layout FindLayout(const TableHead& head, const Catalogue& catalogue, const ReadOptions& options,
  ReadReport& report);

} // namespace multiscale
