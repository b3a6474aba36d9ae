// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Outset.h"

#include "Solver/Paper/KMeans.h"
#include "Solver/Paper/Survey.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Transport/Components/Partition.h"

namespace multiscale
{

std::vector<Outset> Outsets(
  const PreparedRecord& record, const Options& options, int count, Monitor& monitor)
{
  const int components = options.NumberOfComponents;
  std::vector<Outset> outsets(count);
  if (options.Paper.StartFrom == StartKind::KMeans)
  {
    const std::vector<std::vector<int>> partitions = Distribute(count,
      [&](Index start)
      {
        monitor.Advance(0);
        RandomEngine engine = RandomStream(options.Seed, start);
        return KMeans(record.Values, components, engine);
      });
    for (int start = 0; start < count; ++start)
    {
      outsets[start].Partition = partitions[start];
    }
    return outsets;
  }

  const std::vector<int> partition =
    PartitionSites(TravelLinks(record.Values, record.Positions), record.Positions, components);
  monitor.Advance(0);
  // A component can settle on any of its clumps of sites, so each start weighs them differently.
  std::uniform_real_distribution<double> share(0.1, 0.5);
  for (int start = 0; start < count; ++start)
  {
    RandomEngine engine = RandomStream(options.Seed, start);
    outsets[start] = { partition, Matrix::Zero(partition.size(), components) };
    for (std::size_t site = 0; site < partition.size(); ++site)
    {
      outsets[start].Membership(site, partition[site]) = share(engine);
    }
  }
  return outsets;
}

} // namespace multiscale
