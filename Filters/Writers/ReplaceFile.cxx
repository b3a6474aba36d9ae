// SPDX-License-Identifier: BSD-3-Clause
#include "ReplaceFile.h"

#include "Solver/Core/Error.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>

namespace multiscale
{
namespace
{

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void Require(bool succeeded)
{
  if (!succeeded)
  {
    throw std::system_error(errno, std::generic_category());
  }
}

File Open(const fs::path& path, const char* mode)
{
  File file(std::fopen(path.c_str(), mode), std::fclose);
  Require(file != nullptr);
  return file;
}

void Fill(std::FILE* file, const std::string& contents)
{
  Require(std::fwrite(contents.data(), 1, contents.size(), file) == contents.size());
  Require(std::fflush(file) == 0);
}

void WriteBeside(fs::path target, const fs::file_status& older, const std::string& contents)
{
  // A loop of links has already failed, when `older` was found.
  while (fs::is_symlink(target))
  {
    target = target.parent_path() / fs::read_symlink(target);
  }
  // A rename would not mind that the older file is write-protected.
  Require(!fs::exists(older) || access(target.c_str(), W_OK) == 0);
  const fs::path draft = target.parent_path() / Text(".multiscale-", std::random_device()());
  const File file = Open(draft, "wbx");
  try
  {
    if (std::error_code lacksPermissions; fs::exists(older))
    {
      fs::permissions(draft, older.permissions(), lacksPermissions); // As a FAT drive does.
    }
    Fill(file.get(), contents);
    // Some file systems tell only now that they are full.
    Require(fsync(fileno(file.get())) == 0);
    fs::rename(draft, target);
  }
  catch (const std::system_error&)
  {
    std::remove(draft.c_str());
    throw;
  }
}

} // namespace

void ReplaceFile(const std::string& path, const std::string& contents)
{
  try
  {
    const fs::file_status older = fs::status(path);
    if (fs::is_other(older))
    {
      // A pipe or a device must stay what it is.
      Fill(Open(path, "wb").get(), contents);
    }
    else
    {
      WriteBeside(path, older, contents);
    }
  }
  catch (const std::system_error& error)
  {
    throw Error("Cannot write '", path, "': ", error.code().message(),
      ". Check that its folder exists, that you may write there and that the disk has room. An "
      "older file of that name is unchanged.");
  }
}

} // namespace multiscale
