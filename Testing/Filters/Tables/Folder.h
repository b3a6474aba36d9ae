// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

namespace multiscale
{

/// A temporary folder, removed with all that was written into it.
class Folder
{
public:
  Folder() { std::filesystem::create_directories(this->Path); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder()
  {
    std::error_code ignored;
    std::filesystem::remove_all(this->Path, ignored);
  }

  std::filesystem::path Write(const std::string& name, std::string_view text) const
  {
    std::ofstream(this->Path / name, std::ios::binary) << text;
    return this->Path / name;
  }

  const std::filesystem::path Path = std::filesystem::temp_directory_path() /
    ("MultiscaleGraph" + std::to_string(std::random_device()()));
};

} // namespace multiscale
