// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/LaggedProducts.h"

#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/BlockSpectra.h"

namespace multiscale
{
namespace
{

/// Blocks transformed at a time, which bounds the memory on long records.
constexpr Index ChunkBlocks = 128;

/// Consecutive pairs with the same First.
struct Runs
{
  Runs(const std::vector<NodePair>& pairs, const BlockSpectra& spectra)
  {
    for (std::size_t p = 0; p < pairs.size(); ++p)
    {
      if (p == 0 || pairs[p].First != pairs[p - 1].First)
      {
        this->Begins.push_back(p);
        this->Requests.push_back({ &spectra[pairs[p].First], {} });
      }
      this->Requests.back().Seconds.push_back(pairs[p].Second);
    }
  }

  std::vector<Index> Begins;
  std::vector<BlockSpectra::Request> Requests;
};

} // namespace

Eigen::MatrixXf LaggedProducts(const Eigen::Ref<const Series>& values,
  const std::vector<NodePair>& pairs, int reach, Monitor* monitor)
{
  BlockSpectra spectra(reach);
  spectra.Reserve(values.cols(), values.rows());
  const Runs runs(pairs, spectra);
  const Index chunkSteps = ChunkBlocks * spectra.BlockLength();
  const Index chunks = (values.rows() + chunkSteps - 1) / chunkSteps;

  Eigen::MatrixXf products = Eigen::MatrixXf::Zero(2 * reach + 1, pairs.size());
  for (Index chunk = 0; chunk < chunks; ++chunk)
  {
    spectra.Assign(values, chunk * ChunkBlocks, ChunkBlocks);
    ParallelForRuns(runs.Begins.size(), BlockSpectra::Batch,
      [&](Index first, Index count)
      {
        const auto batch = runs.Requests.begin() + first;
        Index run = first;
        for (const Eigen::MatrixXf& sums : spectra.Products({ batch, batch + count }))
        {
          products.middleCols(runs.Begins[run++], sums.cols()) += sums;
        }
        if (monitor)
        {
          monitor->Advance((chunk + static_cast<double>(first) / runs.Begins.size()) / chunks);
        }
      });
  }
  return products;
}

} // namespace multiscale
