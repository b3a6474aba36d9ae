// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/BlockSpectra.h"

#include "Solver/Core/Parallel.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr Index Lanes = 8;
using Packet = Eigen::Array<float, Lanes, 1>;

/// Blocks summed at a time: few enough for one series' share to stay in the first-level cache.
constexpr Index CachedBlocks = 16;

/// Adds `later` and `earlier`, each times the conjugate of `other`, over some blocks. The second
/// sum is conjugated, which reverses it in time.
void AddCrossSpectra(const Eigen::MatrixXf& later, const Eigen::MatrixXf& earlier,
  const float* other, float* ahead, float* behind)
{
  using Load = Eigen::Map<const Packet>;
  const Index rows = later.rows(), bins = rows / 2;
  for (Index bin = 0; bin < bins; bin += Lanes)
  {
    Packet aheadRe = Load(ahead + bin), aheadIm = Load(ahead + bins + bin);
    Packet behindRe = Load(behind + bin), behindIm = Load(behind + bins + bin);
    for (Index at = bin; at < later.size(); at += rows)
    {
      const Packet re = Load(other + at), im = Load(other + at + bins);
      const Packet laterRe = Load(&later(at)), laterIm = Load(&later(at + bins));
      const Packet earlierRe = Load(&earlier(at)), earlierIm = Load(&earlier(at + bins));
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

} // namespace

BlockSpectra::BlockSpectra(int reach)
{
  const Index bins = (std::max(reach, 1) / Lanes + 1) * Lanes, length = bins - 1;
  const Eigen::ArrayXd angles = Eigen::ArrayXd::LinSpaced(2 * length + 1, 0, 2 * Pi);
  const Eigen::ArrayXf cosines = angles.cos().cast<float>(), sines = angles.sin().cast<float>();
  Eigen::MatrixXf waves(2 * bins, bins);
  Eigen::VectorXf weights(2 * bins);
  this->Shift.resize(2 * bins);
  for (Index bin = 0; bin < bins; ++bin)
  {
    for (Index step = 0; step < bins; ++step)
    {
      waves(bin, step) = cosines(bin * step % (2 * length));
      waves(bins + bin, step) = -sines(bin * step % (2 * length));
    }
    weights(bin) = weights(bins + bin) = (bin == 0 || bin == length ? 0.5F : 1.0F) / length;
    this->Shift(bin) = this->Shift(bins + bin) = bin % 2 == 0 ? 1 : -1;
  }
  this->Forward = waves.leftCols(length);
  this->Inverse = waves.leftCols(reach + 1).transpose() * weights.asDiagonal();
}

void BlockSpectra::Assign(const Eigen::Ref<const Series>& values, Index first, Index count)
{
  const Index left = (values.rows() + this->BlockLength() - 1) / this->BlockLength() - first;
  this->First = first;
  this->Count = count < 0 ? left : std::min(count, left);
  this->Spectra.resize(values.cols());
  ParallelFor(
    values.cols(), [&](Index node) { this->Spectra[node] = this->Transform(values.col(node)); });
}

Eigen::MatrixXf BlockSpectra::Products(int first, const std::vector<int>& seconds) const
{
  return this->Multiply(this->Spectra[first], seconds);
}

Eigen::MatrixXf BlockSpectra::Products(
  const Eigen::Ref<const Eigen::VectorXf>& first, const std::vector<int>& seconds) const
{
  return this->Multiply(this->Transform(first), seconds);
}

Eigen::MatrixXf BlockSpectra::Transform(const Eigen::Ref<const Eigen::VectorXf>& values) const
{
  Eigen::MatrixXf blocks = Eigen::MatrixXf::Zero(this->BlockLength(), this->Count + 2);
  const Index origin = (this->First - 1) * this->BlockLength();
  const Index end = std::min(origin + blocks.size(), values.size());
  for (Index step = std::max<Index>(origin, 0); step < end; ++step)
  {
    blocks(step - origin) = std::isnan(values(step)) ? 0.0F : values(step);
  }
  return this->Forward * blocks;
}

Eigen::MatrixXf BlockSpectra::Multiply(
  const Eigen::MatrixXf& own, const std::vector<int>& seconds) const
{
  const Index pairs = seconds.size(), reach = this->Inverse.rows() - 1;
  const auto shift = this->Shift.asDiagonal();
  Eigen::MatrixXf cross = Eigen::MatrixXf::Zero(own.rows(), 2 * pairs), later, earlier;
  for (Index block = 1; block <= this->Count; block += CachedBlocks)
  {
    const Index count = std::min(CachedBlocks, this->Count + 1 - block);
    later = own.middleCols(block, count) + shift * own.middleCols(block + 1, count);
    earlier = own.middleCols(block, count) + shift * own.middleCols(block - 1, count);
    for (Index p = 0; p < pairs; ++p)
    {
      AddCrossSpectra(
        later, earlier, &this->Spectra[seconds[p]](0, block), &cross(0, p), &cross(0, pairs + p));
    }
  }
  const Eigen::MatrixXf sums = this->Inverse * cross;
  Eigen::MatrixXf products(2 * reach + 1, pairs);
  products.topRows(reach) = sums.bottomRightCorner(reach, pairs).colwise().reverse();
  products.bottomRows(reach + 1) = sums.leftCols(pairs);
  return products;
}

} // namespace multiscale
