// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/ReadOptions.h"
#include "Filters/Tables/ReadReport.h"
#include "Solver/Core/Monitor.h"
#include "Solver/Record.h"

#include <filesystem>
#include <map>

namespace multiscale
{

struct Stations
{
  /// On a regular grid.
  multiscale::Record Record;

  /// The date of time 0, in ISO 8601. Empty if the times are no dates.
  std::string TimeOrigin;

  /// The sites table that was given or found, and its other columns of numbers and of text.
  std::filesystem::path SitesFile;
  std::map<std::string, std::vector<double>> Attributes;
  std::map<std::string, std::vector<std::string>> Labels;

  ReadReport Report;
};

/// Reads station series from text tables or netCDF files. Without a `sitesFile`, the positions are
/// those that the series carry, or those in a table beside them. Throws Error and Aborted.
Stations ReadStations(std::vector<std::filesystem::path> files,
  const std::filesystem::path& sitesFile = {}, const ReadOptions& options = {},
  const ProgressCallback& progress = {});

/// A quick look at whether a file holds station series, and not just any table.
bool LooksLikeStations(const std::filesystem::path& file);

} // namespace multiscale
