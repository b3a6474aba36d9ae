// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/SeriesTable.h"

// Which sheet of a workbook holds what. A text file counts as a workbook of one.

namespace multiscale
{

/// The heads of those sheets that are tables with times. A lone one that is no table throws Error.
std::vector<TableHead> ReadHeads(const std::vector<TextSource>& sheets, const ReadOptions& options);

/// Whether a sheet is called "Injections" or the like.
bool IsLogSheet(const TextSource& sheet);

/// The series of one file, of which `sites` may be a sheet. Throws Error.
std::vector<SeriesFile> ReadSheets(const std::vector<TextSource>& sheets,
  const std::optional<TextSource>& sites, const Catalogue& catalogue, const ReadOptions& options,
  const ReadProgress& progress);

} // namespace multiscale
