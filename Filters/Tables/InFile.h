// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Error.h"

#include <filesystem>

namespace multiscale
{

/// Returns what `read` does, and puts the file's path before the message of any Error.
template <typename Read>
auto InFile(const std::filesystem::path& path, const Read& read)
{
  try
  {
    return read();
  }
  catch (const Error& error)
  {
    throw Error(path.string(), ": ", error.what());
  }
}

} // namespace multiscale
