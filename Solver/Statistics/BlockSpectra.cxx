// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/BlockSpectra.h"

#include "Solver/Parallel/Parallel.h"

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

/// One side of one pair.
struct Term
{
  int Second;
  const float* First;

  /// Negative to conjugate the product, which reverses it in time.
  float Sign;
  float* Sums;
};

/// Adds to the sums of some terms their first spectra times the conjugates of `second`, over `size`
/// floats in blocks of `rows`. Meanwhile it fetches as much of `next` into the cache.
template <int Count>
void AddCrossSpectra(
  const Term* terms, const float* second, const float* next, Index rows, Index size)
{
  using Load = Eigen::Map<const Packet>;
  const Index bins = rows / 2;
  for (Index bin = 0; bin < bins; bin += Lanes)
  {
    // Four separate sums per term keep the multipliers from waiting on each other.
    std::array<Packet, Count> reRe, imIm, imRe, reIm;
    reRe.fill(Packet::Zero());
    imIm = imRe = reIm = reRe;
    for (Index at = bin; at < size; at += rows, next += 2 * Lanes)
    {
      Eigen::internal::prefetch(next);
      const Packet re = Load(second + at), im = Load(second + at + bins);
      for (int t = 0; t < Count; ++t)
      {
        const Packet ownRe = Load(terms[t].First + at), ownIm = Load(terms[t].First + at + bins);
        reRe[t] += ownRe * re;
        imIm[t] += ownIm * im;
        imRe[t] += ownIm * re;
        reIm[t] += ownRe * im;
      }
    }
    for (int t = 0; t < Count; ++t)
    {
      Packet::Map(terms[t].Sums + bin) += reRe[t] + imIm[t];
      Packet::Map(terms[t].Sums + bins + bin) += terms[t].Sign * (imRe[t] - reIm[t]);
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
  this->Cosines = waves.topLeftCorner(bins, bins / 2);
  this->Cosines.col(0) /= 2; // The middle step is its own mirror image.
  this->Sines = waves.bottomLeftCorner(bins, bins / 2);
  this->Inverse = waves.leftCols(reach + 1).transpose() * weights.asDiagonal();
}

void BlockSpectra::Reserve(Index series, Index steps)
{
  this->First = 0;
  this->Count = (steps + this->BlockLength() - 1) / this->BlockLength();
  this->Spectra.resize(series);
}

void BlockSpectra::Assign(const Eigen::Ref<const Series>& values, Index first, Index count)
{
  this->Reserve(values.cols(), values.rows());
  this->First = first;
  this->Count = count < 0 ? this->Count - first : std::min(count, this->Count - first);
  ParallelFor(values.cols(),
    [&](Index column) { this->Spectra[column] = this->Transform(values.col(column)); });
}

BlockSpectra::Spectrum BlockSpectra::Transform(
  const Eigen::Ref<const Eigen::VectorXf>& values) const
{
  Eigen::MatrixXf blocks = Eigen::MatrixXf::Zero(this->BlockLength(), this->Count + 2);
  const Index origin = (this->First - 1) * this->BlockLength();
  const Index end = std::min(origin + blocks.size(), values.size());
  for (Index step = std::max<Index>(origin, 0); step < end; ++step)
  {
    blocks(step - origin) = std::isnan(values(step)) ? 0.0F : values(step);
  }
  const Index bins = this->Cosines.rows();
  const auto later = blocks.bottomRows(bins / 2);
  const auto earlier = blocks.topRows(bins / 2).colwise().reverse();
  Spectrum spectrum(2 * bins, blocks.cols());
  spectrum.topRows(bins).noalias() = this->Cosines * (later + earlier);
  spectrum.bottomRows(bins).noalias() = this->Sines * (later - earlier);
  return spectrum;
}

std::vector<Eigen::MatrixXf> BlockSpectra::Products(const std::vector<Request>& requests) const
{
  const Eigen::MatrixXf sums = this->Multiply(requests, 2);
  const Index reach = sums.rows() - 1;
  std::vector<Eigen::MatrixXf> products;
  Index column = 0;
  for (const Request& request : requests)
  {
    const Index pairs = request.Seconds.size();
    Eigen::MatrixXf& own = products.emplace_back(2 * reach + 1, pairs);
    own.topRows(reach) = sums.block(1, column + pairs, reach, pairs).colwise().reverse();
    own.bottomRows(reach + 1) = sums.middleCols(column, pairs);
    column += 2 * pairs;
  }
  return products;
}

std::vector<Eigen::MatrixXf> BlockSpectra::ProductsAhead(const std::vector<Request>& requests) const
{
  const Eigen::MatrixXf sums = this->Multiply(requests, 1);
  std::vector<Eigen::MatrixXf> products;
  Index column = 0;
  for (const Request& request : requests)
  {
    products.emplace_back(sums.middleCols(column, request.Seconds.size()));
    column += request.Seconds.size();
  }
  return products;
}

Eigen::MatrixXf BlockSpectra::Multiply(const std::vector<Request>& requests, int sides) const
{
  const Index rows = this->Inverse.cols(), firsts = sides * requests.size();
  Index columns = 0;
  for (const Request& request : requests)
  {
    columns += sides * request.Seconds.size();
  }
  // Whole groups of four columns take one path through the product, so a pair is rounded the same
  // whichever others come with it.
  Eigen::MatrixXf cross = Eigen::MatrixXf::Zero(rows, (columns + 3) / 4 * 4);
  Eigen::MatrixXf joined(rows, firsts * CachedBlocks);
  std::vector<Term> terms;
  for (Index first = 0; first < firsts; ++first)
  {
    for (const int second : requests[first / sides].Seconds)
    {
      terms.push_back({ second, &joined(0, first * CachedBlocks), first % sides == 0 ? 1.0F : -1.0F,
        &cross(0, terms.size()) });
    }
  }
  const auto bySecond = [](const Term& a, const Term& b) { return a.Second < b.Second; };
  std::sort(terms.begin(), terms.end(), bySecond);

  for (Index block = 1; block <= this->Count; block += CachedBlocks)
  {
    // Each block with the next one in its padding, or with the one before.
    const Index count = std::min(CachedBlocks, this->Count + 1 - block);
    for (Index first = 0; first < firsts; ++first)
    {
      const Spectrum& own = *requests[first / sides].First;
      joined.middleCols(first * CachedBlocks, count) = own.middleCols(block, count) +
        this->Shift.asDiagonal() * own.middleCols(block + 1 - 2 * (first % sides), count);
    }
    for (auto term = terms.begin(); term != terms.end();)
    {
      const auto end = std::upper_bound(term, terms.end(), *term, bySecond);
      const float* second = &this->Spectra[term->Second](0, block);
      const float* next = end == terms.end() ? second : &this->Spectra[end->Second](0, block);
      for (; end - term >= 2; term += 2)
      {
        AddCrossSpectra<2>(&*term, second, next, rows, rows * count);
      }
      if (term != end)
      {
        AddCrossSpectra<1>(&*term++, second, next, rows, rows * count);
      }
    }
  }
  return this->Inverse * cross;
}

} // namespace multiscale
