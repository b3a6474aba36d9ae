// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Error.h"

#include <filesystem>

namespace multiscale
{

/// Returns what `read` does, and puts `place`, such as a path, before the message of any Error.
template <typename Read>
auto InFile(const std::string& place, const Read& read)
{
  try
  {
    return read();
  }
  catch (const Error& error)
  {
    throw Error(place, ": ", error.what());
  }
}

/// Throws Error unless the path names an ordinary file.
inline void RequireFile(const std::filesystem::path& path)
{
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
  {
    throw Error(std::filesystem::exists(path, ignored) ? "This is not an ordinary file."
                                                       : "The file does not exist.",
      " Check the path.");
  }
}

} // namespace multiscale
