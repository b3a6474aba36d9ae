// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/TableBody.h"

#include <array>

namespace multiscale
{

/// Throws Error at a coordinate such as 120.3 W, whose letter would be taken for a unit.
void RequireSignedDegrees(const Column& column);

/// Throws Error unless a site's longitude and latitude are on the Earth.
void RequireOnEarth(const std::string& name, double longitude, double latitude);

struct SiteTable
{
  std::vector<std::string> Names;
  std::vector<std::array<double, 3>> Positions;
  bool Geographic = false;

  /// The other columns of numbers, such as head or discharge.
  std::map<std::string, std::vector<double>> Attributes;

  /// Returns whether the site is new and has a position. Throws Error if it has two.
  bool Add(const std::string& name, std::array<double, 3> position);

private:
  std::unordered_map<std::string, std::size_t> Places;
};

/// The columns x, y and z, or else longitude, latitude and z. Any may be -1.
struct CoordinateColumns
{
  explicit CoordinateColumns(const TableHead& head);

  bool Found() const { return this->Columns[0] >= 0 && this->Columns[1] >= 0; }

  std::vector<int> Columns;
  bool Geographic = false;
};

/// Of several columns that could name the sites, it takes the one with most names that are `seen`
/// in the series. Throws Error.
SiteTable ReadSiteTable(const std::filesystem::path& path, const ReadOptions& options,
  const NameIndex& seen, ReadReport& report);

/// The table in the folder of `series` whose name speaks of sites and which lists some that are
/// `seen`. Empty if there is none. Throws Error if several fit equally.
std::filesystem::path FindSiteTable(const std::vector<std::filesystem::path>& series,
  const ReadOptions& options, const NameIndex& seen);

} // namespace multiscale
