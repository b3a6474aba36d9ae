// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/SeriesFile.h"

namespace multiscale
{

/// By the file's extension.
bool IsNetCDF(const std::filesystem::path& path);

/// Whether a netCDF file has station series, and not a grid.
bool HasStationSeries(const std::filesystem::path& path);

/// Reads the time series of the CF conventions, in any of their representations. Throws Error.
SeriesFile ReadNetCDFSeries(const std::filesystem::path& path, const ReadOptions& options);

} // namespace multiscale
