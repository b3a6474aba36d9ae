// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Options.h"

#include "Solver/Core/Error.h"

namespace multiscale
{
namespace
{

void RequireRange(const char* name, double value, double least, double most)
{
  if (!(value >= least && value <= most))
  {
    throw Error(name, " is ", value, ", but must be from ", least, " to ", most, ".");
  }
}

} // namespace

void Validate(const Options& options)
{
  RequireRange("NumberOfComponents", options.NumberOfComponents, 0, MaximumComponents);
  RequireRange("GlobalLags", options.GlobalLags, 0, MaximumLags);
  RequireRange("LocalLags", options.LocalLags, 0, MaximumLags);
  RequireRange("Replicates", options.Replicates, 0, MaximumReplicates);
  RequireRange("Threads", options.Threads, 0, 100'000);
  RequireRange("TimeLimit", options.TimeLimit, 0, 1e9);
  RequireRange("CommonDrivers", options.Transport.CommonDrivers, -1, MaximumCommonDrivers);
  RequireRange("SlowDrivers", options.Transport.SlowDrivers, -1, MaximumCommonDrivers);
  RequireRange("EdgePrice", options.Transport.EdgePrice, 0, 1e9);
  RequireRange("Neighbours", options.Transport.Neighbours, 1, MaximumNeighbours);
}

} // namespace multiscale
