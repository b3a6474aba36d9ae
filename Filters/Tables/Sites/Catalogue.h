// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Names.h"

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

  /// The series that a file's name is or holds, as "USGS_0123_daily" does, or -1. Throws Error if
  /// it holds several.
  int FindInFileName(const std::string& stem) const;
};

/// The runs of whole words in a file's name, which is one of them. A number may follow a letter.
std::vector<std::string_view> PartsOfFileName(std::string_view stem);

} // namespace multiscale
