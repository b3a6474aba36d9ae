// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Sites/SiteTable.h"
#include "Filters/Tables/Text/TableHead.h"

#include <optional>

namespace multiscale
{

/// The columns x, y and z, or else longitude, latitude and z. Any may be -1.
struct CoordinateColumns
{
  explicit CoordinateColumns(const TableHead& head);

  bool Found() const { return this->Columns[0] >= 0 && this->Columns[1] >= 0; }

  std::vector<int> Columns;
  bool Geographic = false;
};

/// Throws Error at a coordinate such as 120.3 W, whose letter would be taken for a unit.
void RequireSignedDegrees(const Column& column);

/// Of several columns that could name the sites, it takes the one with most names that are `seen`
/// in the series. Throws Error.
SiteTable ReadSiteTable(
  const TextSource& source, const ReadOptions& options, const NameIndex& seen, ReadReport& report);

/// The file itself or, of a workbook, the first sheet with positions. Throws Error.
TextSource OpenSiteTable(const std::filesystem::path& path, const ReadOptions& options);

/// The table whose name speaks of sites and which lists some that are `seen`: one of the first
/// file's `sheets`, or else a file in its folder. Throws Error if several fit equally.
std::optional<TextSource> FindSiteTable(const std::vector<std::filesystem::path>& series,
  const std::vector<TextSource>& sheets, const ReadOptions& options, const NameIndex& seen);

} // namespace multiscale
