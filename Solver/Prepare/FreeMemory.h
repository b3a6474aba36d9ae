// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <filesystem>

namespace multiscale
{

/// The bytes that Linux could still give this process without swapping, and within the limits of
/// its container or batch job. Infinite elsewhere. /proc and /sys are sought under `root`.
double FreeMemory(const std::filesystem::path& root = "/");

} // namespace multiscale
