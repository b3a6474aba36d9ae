// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/ReadOptions.h"
#include "Filters/Tables/SeriesFile.h"

#include <filesystem>

namespace multiscale
{

/// By the file's extension or its first bytes.
bool IsNetCDF(const std::filesystem::path& path);

/// Whether a netCDF file has station series, and not a grid.
bool HasStationSeries(const std::filesystem::path& path);

/// Reads the time series of the CF conventions, in any of their representations. Without
/// `positions`, those that the file carries are not read. Throws Error.
SeriesFile ReadNetCDFSeries(
  const std::filesystem::path& path, const ReadOptions& options, bool positions);

} // namespace multiscale
