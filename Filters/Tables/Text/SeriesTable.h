// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/SeriesFile.h"
#include "Filters/Tables/Text/Layout.h"

namespace multiscale
{

/// Reads a wide table, a long table or one site's file. Throws Error.
SeriesFile ReadSeriesTable(const std::filesystem::path& path, const Catalogue& catalogue,
  const ReadOptions& options, const ReadProgress& progress);

} // namespace multiscale
