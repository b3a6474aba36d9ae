// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/BlockSpectra.h"

#include "Solver/Core/Parallel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr Index Lanes = 8;
using Packet = Eigen::Array<float, Lanes, 1>;

/// Blocks summed at a time: few enough for one series' share to stay in the first-level cache.
constexpr Index CachedBlocks = 16;

/// For each side, adds its spectra times the conjugates of `other`, over some blocks, to the column
/// `sums + side * stride`. The second side is conjugated, which reverses it in time.
template <int Sides>
void AddCrossSpectra(
  const std::array<Eigen::MatrixXf, Sides>& own, const float* other, float* sums, Index stride)
{
  using Load = Eigen::Map<const Packet>;
  const Index rows = own[0].rows(), bins = rows / 2;
  for (Index bin = 0; bin < bins; bin += Lanes)
  {
    // Four separate sums per side keep the multipliers from waiting on each other.
    std::array<Packet, Sides> reRe, imIm, imRe, reIm;
    reRe.fill(Packet::Zero());
    imIm = imRe = reIm = reRe;
    for (Index at = bin; at < own[0].size(); at += rows)
    {
      const Packet re = Load(other + at), im = Load(other + at + bins);
      for (int side = 0; side < Sides; ++side)
      {
        const Packet ownRe = Load(&own[side](at)), ownIm = Load(&own[side](at + bins));
        reRe[side] += ownRe * re;
        imIm[side] += ownIm * im;
        imRe[side] += ownIm * re;
        reIm[side] += ownRe * im;
      }
    }
    for (int side = 0; side < Sides; ++side)
    {
      const float sign = side == 0 ? 1 : -1;
      Packet::Map(sums + side * stride + bin) += reRe[side] + imIm[side];
      Packet::Map(sums + side * stride + bins + bin) += sign * (imRe[side] - reIm[side]);
    }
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
  this->Put(0, values);
}

void BlockSpectra::Put(int first, const Eigen::Ref<const Series>& values)
{
  this->Spectra.resize(std::max<Index>(this->Spectra.size(), first + values.cols()));
  ParallelFor(values.cols(),
    [&](Index column) { this->Spectra[first + column] = this->Transform(values.col(column)); });
}

Eigen::MatrixXf BlockSpectra::Products(int first, const std::vector<int>& seconds) const
{
  const Index pairs = seconds.size(), reach = this->Inverse.rows() - 1;
  const Eigen::MatrixXf sums = this->Multiply<2>(this->Spectra[first], seconds);
  Eigen::MatrixXf products(2 * reach + 1, pairs);
  products.topRows(reach) = sums.bottomRightCorner(reach, pairs).colwise().reverse();
  products.bottomRows(reach + 1) = sums.leftCols(pairs);
  return products;
}

Eigen::MatrixXf BlockSpectra::ProductsAhead(
  const Eigen::Ref<const Eigen::VectorXf>& first, const std::vector<int>& seconds) const
{
  return this->Multiply<1>(this->Transform(first), seconds);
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

template <int Sides>
Eigen::MatrixXf BlockSpectra::Multiply(
  const Eigen::MatrixXf& own, const std::vector<int>& seconds) const
{
  const Index pairs = seconds.size();
  // Whole groups of four columns take one path through the product, so a pair is rounded the same
  // whichever others come with it.
  Eigen::MatrixXf cross = Eigen::MatrixXf::Zero(own.rows(), (Sides * pairs + 3) / 4 * 4);
  std::array<Eigen::MatrixXf, Sides> joined;
  for (Index block = 1; block <= this->Count; block += CachedBlocks)
  {
    // Each block with the next one in its padding, and with the one before.
    const Index count = std::min(CachedBlocks, this->Count + 1 - block);
    for (int side = 0; side < Sides; ++side)
    {
      joined[side] = own.middleCols(block, count) +
        this->Shift.asDiagonal() * own.middleCols(block + 1 - 2 * side, count);
    }
    for (Index p = 0; p < pairs; ++p)
    {
      AddCrossSpectra<Sides>(
        joined, &this->Spectra[seconds[p]](0, block), &cross(0, p), pairs * own.rows());
    }
  }
  return (this->Inverse * cross).leftCols(Sides * pairs);
}

} // namespace multiscale
