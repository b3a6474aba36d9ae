// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <zip.h>

#include <filesystem>
#include <map>
#include <string>

namespace multiscale
{

/// Writes a workbook of these parts, by their names within its folder "xl".
inline void WriteWorkbook(
  const std::filesystem::path& path, const std::map<std::string, std::string>& parts)
{
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, xml] : parts)
  {
    zip_file_add(
      archive, ("xl/" + name).c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
  }
  zip_close(archive);
}

} // namespace multiscale
