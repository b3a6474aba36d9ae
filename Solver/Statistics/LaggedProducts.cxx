// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/LaggedProducts.h"

#include "Solver/Core/Parallel.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr Index Lanes = 8;
using Packet = Eigen::Array<float, Lanes, 1>;

/// Blocks transformed at a time: few enough for a site's neighbourhood to stay in the cache.
constexpr Index ChunkBlocks = 64;

/// The Fourier transform of a block padded to twice its length, real parts above imaginary ones.
/// At these sizes a matrix product outruns a scalar FFT.
struct BlockTransform
{
  explicit BlockTransform(int reach)
    : Bins((std::max(reach, 1) / Lanes + 1) * Lanes)
    , Length(Bins - 1)
    , Forward(2 * Bins, Length)
    , Ahead(reach + 1, 2 * Bins)
    , Shift(2 * Bins)
  {
    for (Index bin = 0; bin < Bins; ++bin)
    {
      const double weight = (bin == 0 || bin == Length ? 0.5 : 1.0) / Length;
      for (Index step = 0; step <= Length; ++step)
      {
        const double angle = Pi * (bin * step) / Length;
        if (step < Length)
        {
          Forward(bin, step) = std::cos(angle);
          Forward(Bins + bin, step) = -std::sin(angle);
        }
        if (step <= reach)
        {
          Ahead(step, bin) = weight * std::cos(angle);
          Ahead(step, Bins + bin) = -weight * std::sin(angle);
        }
      }
      Shift(bin) = Shift(Bins + bin) = bin % 2 == 0 ? 1 : -1;
    }
  }

  Index Bins;
  Index Length;
  Eigen::MatrixXf Forward;
  Eigen::MatrixXf Ahead; ///< The inverse, at lags 0 to reach.
  Eigen::VectorXf Shift; ///< Moves a block into the padding.
};

/// The spectra of blocks `first - 1` to `first + count`.
Eigen::MatrixXf BlockSpectra(const Eigen::Ref<const Eigen::VectorXf>& values, Index first,
  Index count, const BlockTransform& transform)
{
  Eigen::MatrixXf blocks = Eigen::MatrixXf::Zero(transform.Length, count + 2);
  const Index origin = (first - 1) * transform.Length;
  const Index end = std::min(origin + blocks.size(), values.size());
  for (Index step = std::max<Index>(origin, 0); step < end; ++step)
  {
    blocks(step - origin) = std::isnan(values(step)) ? 0.0F : values(step);
  }
  return transform.Forward * blocks;
}

/// Sums `later` and `earlier`, each times the conjugate of `other`, over the blocks. The second
/// sum is conjugated, which reverses it in time.
void CrossSpectra(const Eigen::MatrixXf& later, const Eigen::MatrixXf& earlier,
  const Eigen::MatrixXf& other, float* ahead, float* behind)
{
  using Load = Eigen::Map<const Packet>;
  const Index bins = later.rows() / 2;
  for (Index bin = 0; bin < bins; bin += Lanes)
  {
    Packet aheadRe = Packet::Zero(), aheadIm = aheadRe, behindRe = aheadRe, behindIm = aheadRe;
    for (Index block = 0; block < later.cols(); ++block)
    {
      const Packet re = Load(&other(bin, block + 1)), im = Load(&other(bins + bin, block + 1));
      const Packet laterRe = Load(&later(bin, block)), laterIm = Load(&later(bins + bin, block));
      const Packet earlierRe = Load(&earlier(bin, block));
      const Packet earlierIm = Load(&earlier(bins + bin, block));
      aheadRe += laterRe * re + laterIm * im;
      aheadIm += laterIm * re - laterRe * im;
      behindRe += earlierRe * re + earlierIm * im;
      behindIm += earlierRe * im - earlierIm * re;
    }
    Packet::Map(ahead + bin) = aheadRe;
    Packet::Map(ahead + bins + bin) = aheadIm;
    Packet::Map(behind + bin) = behindRe;
    Packet::Map(behind + bins + bin) = behindIm;
  }
}

/// Where each run of pairs with the same First begins, and where the last one ends.
std::vector<Index> Runs(const std::vector<NodePair>& pairs)
{
  std::vector<Index> starts;
  for (std::size_t p = 0; p < pairs.size(); ++p)
  {
    if (p == 0 || pairs[p].First != pairs[p - 1].First)
    {
      starts.push_back(p);
    }
  }
  starts.push_back(pairs.size());
  return starts;
}

} // namespace

Eigen::MatrixXf LaggedProducts(const Eigen::Ref<const Series>& values,
  const std::vector<NodePair>& pairs, int reach, Monitor* monitor)
{
  const BlockTransform transform(reach);
  const std::vector<Index> runs = Runs(pairs);
  const Index runCount = runs.size() - 1;
  const Index blocks = (values.rows() + transform.Length - 1) / transform.Length;

  Eigen::MatrixXf products = Eigen::MatrixXf::Zero(2 * reach + 1, pairs.size());
  std::vector<Eigen::MatrixXf> spectra(values.cols());
  for (Index first = 0; first < blocks; first += ChunkBlocks)
  {
    const Index count = std::min(ChunkBlocks, blocks - first);
    ParallelFor(values.cols(),
      [&](Index node) { spectra[node] = BlockSpectra(values.col(node), first, count, transform); });
    ParallelFor(runCount,
      [&](Index run)
      {
        const Index begin = runs[run], size = runs[run + 1] - begin;
        const Eigen::MatrixXf& own = spectra[pairs[begin].First];
        const auto shift = transform.Shift.asDiagonal();
        const Eigen::MatrixXf later = own.middleCols(1, count) + shift * own.rightCols(count);
        const Eigen::MatrixXf earlier = own.middleCols(1, count) + shift * own.leftCols(count);
        Eigen::MatrixXf cross(2 * transform.Bins, 2 * size);
        for (Index p = 0; p < size; ++p)
        {
          CrossSpectra(
            later, earlier, spectra[pairs[begin + p].Second], &cross(0, p), &cross(0, size + p));
        }
        const Eigen::MatrixXf sums = transform.Ahead * cross;
        products.block(reach, begin, reach + 1, size) += sums.leftCols(size);
        products.block(0, begin, reach, size) +=
          sums.bottomRightCorner(reach, size).colwise().reverse();
        if (monitor)
        {
          monitor->Advance((first + count * static_cast<double>(run) / runCount) / blocks);
        }
      });
  }
  return products;
}

} // namespace multiscale
