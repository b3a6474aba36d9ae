// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/LaggedProducts.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Statistics/BlockSpectra.h"

namespace multiscale
{
namespace
{

/// Blocks transformed at a time, which bounds the memory on long records.
constexpr Index ChunkBlocks = 128;

/// Consecutive pairs with the same First.
struct Run
{
  Index Begin = 0;
  std::vector<int> Seconds;
};

std::vector<Run> Runs(const std::vector<NodePair>& pairs)
{
  std::vector<Run> runs;
  for (std::size_t p = 0; p < pairs.size(); ++p)
  {
    if (p == 0 || pairs[p].First != pairs[p - 1].First)
    {
      runs.push_back({ static_cast<Index>(p), {} });
    }
    runs.back().Seconds.push_back(pairs[p].Second);
  }
  return runs;
}

} // namespace

Eigen::MatrixXf LaggedProducts(const Eigen::Ref<const Series>& values,
  const std::vector<NodePair>& pairs, int reach, Monitor* monitor)
{
  const std::vector<Run> runs = Runs(pairs);
  BlockSpectra spectra(reach);
  const Index chunkSteps = ChunkBlocks * spectra.BlockLength();
  const Index chunks = (values.rows() + chunkSteps - 1) / chunkSteps;

  Eigen::MatrixXf products = Eigen::MatrixXf::Zero(2 * reach + 1, pairs.size());
  for (Index chunk = 0; chunk < chunks; ++chunk)
  {
    spectra.Assign(values, chunk * ChunkBlocks, ChunkBlocks);
    ParallelFor(runs.size(),
      [&](Index r)
      {
        const Run& run = runs[r];
        products.middleCols(run.Begin, run.Seconds.size()) +=
          spectra.Products(pairs[run.Begin].First, run.Seconds);
        if (monitor)
        {
          monitor->Advance((chunk + static_cast<double>(r) / runs.size()) / chunks);
        }
      });
  }
  return products;
}

} // namespace multiscale
