// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Filters/Tables/Text/TextSource.h"

namespace multiscale
{

/// By the file's extension.
bool IsWorkbook(const std::filesystem::path& path);

/// The sheets that have cells, as text with tabs: at least one. Throws Error.
std::vector<TextSource> ReadWorkbook(const std::filesystem::path& path);

} // namespace multiscale
