// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Limits.h"

#include "Solver/Core/Error.h"
#include "Solver/Prepare/FreeMemory.h"

#include <cmath>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace multiscale
{
namespace
{

double Gigabytes(double bytes)
{
  return std::ceil(bytes / 1e8) / 10;
}

} // namespace

void RequireMemory(double bytes, const std::string& what, const char* cure)
{
  constexpr double alwaysThere = 1e7;
  if (bytes > alwaysThere && bytes > FreeMemory())
  {
    throw Error(what, " needs ", Gigabytes(bytes), " GB of memory, and ", Gigabytes(FreeMemory()),
      " GB are free. ", cure);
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

void RequireStepsForLags(const char* setting, int lags, Index steps)
{
  if (3 * lags > steps)
  {
    throw Error(setting, " is ", lags, ", which needs at least ", 3 * lags,
      " steps, but the record has ", steps, ". Lower it, or set it to 0.");
  }
}

void RequireSitesForComponents(int components, Index sites)
{
  if (components > sites)
  {
    throw Error("NumberOfComponents is ", components, ", but only ", sites,
      " sites can be fitted. Lower it, or set it to 0.");
  }
}

void ReturnFreedMemory()
{
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

} // namespace multiscale
