// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/SeriesFile.h"
#include "Filters/Tables/Text/Layout.h"
#include "Filters/Tables/Text/TableBody.h"

namespace multiscale
{

/// Reads wide tables, long tables or a site's own. A header further down starts another table.
/// Throws Error, or NoSeries if none has any that is asked for.
std::vector<SeriesFile> ReadSeriesTables(const TextSource& source, const Catalogue& catalogue,
  const ReadOptions& options, const ReadProgress& progress);

} // namespace multiscale
