// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <string>

namespace multiscale
{

/// Writes `contents` beside `path` and renames it, so that an older file is either whole or wholly
/// replaced. Links are followed, and permissions kept. Throws Error.
void ReplaceFile(const std::string& path, const std::string& contents);

} // namespace multiscale
