// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/NetCDF/NetCDFFile.h"

#include <array>

namespace multiscale
{

/// The variables that say when and where a file's values were taken. Any may be null.
struct Coordinates
{
  /// Goes by the attributes of the CF conventions, and by names only where those say nothing.
  explicit Coordinates(const std::vector<Variable>& variables);

  const Variable* Time = nullptr;
  const Variable* Ids = nullptr;
  std::array<const Variable*, 3> Axes{};
  bool Geographic = false;
};

} // namespace multiscale
