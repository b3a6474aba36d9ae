// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Limits.h"

#include "Solver/Core/Error.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace multiscale
{
namespace
{

/// What Linux could give without swapping, within a container's limit. Unbounded elsewhere.
double AvailableBytes()
{
  double available = std::numeric_limits<double>::infinity();
  std::ifstream memory("/proc/meminfo");
  for (std::string word; memory >> word;)
  {
    if (double kilobytes = 0; word == "MemAvailable:" && memory >> kilobytes)
    {
      available = 1024 * kilobytes;
      break;
    }
  }
  if (double limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit)
  {
    available = std::min(available, limit);
  }
  return available;
}

double Gigabytes(double bytes)
{
  return std::ceil(bytes / 1e8) / 10;
}

} // namespace

void RequireMemory(double bytes, const std::string& what)
{
  constexpr double alwaysThere = 1e7;
  if (bytes > alwaysThere && bytes > AvailableBytes())
  {
    throw Error(what, " needs ", Gigabytes(bytes), " GB of memory, and ",
      Gigabytes(AvailableBytes()), " GB are free. Use fewer sites or fewer time steps.");
  }
}

void RequireRoom(double steps, double sites, double bytesPerValue)
{
  if (sites > MaximumSites)
  {
    throw Error("The record has ", static_cast<Index>(sites), " sites; the limit is ", MaximumSites,
      ". Choose some of them, for example with Probe Location or Mask Points.");
  }
  if (!(steps <= MaximumSteps))
  {
    throw Error("The record would have ", steps, " time steps; the limit is ", MaximumSteps,
      ". Set a longer TimeStep.");
  }
  RequireMemory(steps * sites * bytesPerValue,
    Text("A record of ", static_cast<Index>(sites), " sites by ", static_cast<Index>(steps),
      " steps"));
}

void ReturnFreedMemory()
{
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

} // namespace multiscale
