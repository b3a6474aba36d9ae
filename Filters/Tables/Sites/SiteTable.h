// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/ReadReport.h"

#include <array>
#include <map>
#include <unordered_map>

namespace multiscale
{

struct SiteTable
{
  std::vector<std::string> Names;
  std::vector<std::array<double, 3>> Positions; ///< z may be NaN.
  bool Geographic = false;

  /// The unit of x, y and z in metres, or zero if the file does not say.
  double Unit = 0;

  /// The other columns of numbers, such as head or discharge.
  std::map<std::string, std::vector<double>> Attributes;

  /// The other columns of text, such as a full name.
  std::map<std::string, std::vector<std::string>> Labels;

  /// Returns whether the site is new and has a position. Throws Error if it has two.
  bool Add(const std::string& name, std::array<double, 3> position);

  /// Adds the sites of another file, in the unit of the first. Throws Error.
  void Add(const SiteTable& other);

  /// A site without z gets the median of the others.
  void FillHeights(ReadReport& report);

private:
  std::unordered_map<std::string, std::size_t> Places;
};

/// Throws Error if that is past the limit.
void RequireFewSites(std::size_t count);

/// Throws Error unless a site's longitude and latitude are on the Earth.
void RequireOnEarth(const std::string& name, double longitude, double latitude);

} // namespace multiscale
