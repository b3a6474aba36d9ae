// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/FreeMemory.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

namespace multiscale
{
namespace
{

using Path = std::filesystem::path;

constexpr double Unbounded = std::numeric_limits<double>::infinity();

/// The names in one version of Linux's control groups.
struct Accounts
{
  const char* Controller; ///< As a line of /proc/self/cgroup has it.
  const char* Folder;
  const char* Limit;
  const char* Usage;
  const char* Prefix; ///< Of the entries in memory.stat that include all groups below.
};

constexpr Accounts Versions[] = { { ":memory:", "sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                    "memory.usage_in_bytes", "total_" },
  { "::", "sys/fs/cgroup", "memory.max", "memory.current", "" } };

/// The number after the word `key`, or without one the first in the file.
std::optional<double> NumberIn(const Path& path, const std::string& key = {})
{
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;)
  {
  }
  double number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

double FreeInGroup(const Path& group, const Accounts& names)
{
  const std::optional<double> limit = NumberIn(group / names.Limit);
  if (!limit)
  {
    return Unbounded;
  }
  // Cached files count as used, but give way.
  const auto cached = [&](const char* kind)
  { return NumberIn(group / "memory.stat", std::string(names.Prefix) + kind).value_or(0); };
  return *limit - NumberIn(group / names.Usage).value_or(0) + cached("inactive_file") +
    cached("active_file");
}

} // namespace

double FreeMemory(const Path& root)
{
  double free = 1024 * NumberIn(root / "proc/meminfo", "MemAvailable:").value_or(Unbounded);
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);)
  {
    for (const Accounts& names : Versions)
    {
      if (line.find(names.Controller) == std::string::npos)
      {
        continue;
      }
      // The process's own group may have a limit, and so may each one above it.
      Path group = root / names.Folder;
      free = std::min(free, FreeInGroup(group, names));
      for (const Path& below : Path(line.substr(line.rfind(':') + 1)).relative_path())
      {
        free = std::min(free, FreeInGroup(group /= below, names));
      }
    }
  }
  return std::max(free, 0.0);
}

} // namespace multiscale
