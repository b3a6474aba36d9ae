// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Record.h"

#include <filesystem>

namespace multiscale
{

/// Reads a table of site, time and mass, and perhaps duration and position. Dates become times
/// since `timeOrigin`, a date in ISO 8601, in `timeUnit`; plain numbers are taken to be such times
/// already. `geographic` is the record's. Throws Error.
std::vector<Injection> ReadInjections(const std::filesystem::path& path,
  const std::string& timeOrigin, const std::string& timeUnit, bool geographic = false);

} // namespace multiscale
