// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/BlockFilter.h"

#include "Solver/Core/Parallel.h"

#include <algorithm>
#include <complex>
#include <utility>

namespace multiscale
{
namespace
{

// Library transforms take one block at a time. Here each vector lane carries a block of its own,
// and, since the filter is real, the imaginary parts carry further blocks.
constexpr Index Lanes = 8;
constexpr Index BatchBlocks = 2 * Lanes;
using Packet = Eigen::Array<float, Lanes, 1>;

struct Sample
{
  Packet Re;
  Packet Im;

  float& Block(Index block) { return block < Lanes ? this->Re(block) : this->Im(block - Lanes); }
};

/// Leaves the frequencies in bit-reversed order.
void Forward(Sample* block, Index length, const Eigen::VectorXcf& twiddles)
{
  for (Index half = length / 2, stride = 1; half >= 1; half /= 2, stride *= 2)
  {
    for (Sample* group = block; group < block + length; group += 2 * half)
    {
      for (Index at = 0; at < half; ++at)
      {
        const std::complex<float> turn = twiddles(at * stride);
        const Sample a = group[at], b = group[at + half];
        const Packet re = a.Re - b.Re, im = a.Im - b.Im;
        group[at] = { a.Re + b.Re, a.Im + b.Im };
        group[at + half] = { re * turn.real() - im * turn.imag(),
          re * turn.imag() + im * turn.real() };
      }
    }
  }
}

/// Undoes Forward, up to a factor of `length`.
void Backward(Sample* block, Index length, const Eigen::VectorXcf& twiddles)
{
  for (Index half = 1, stride = length / 2; half < length; half *= 2, stride /= 2)
  {
    for (Sample* group = block; group < block + length; group += 2 * half)
    {
      for (Index at = 0; at < half; ++at)
      {
        const std::complex<float> turn = twiddles(at * stride);
        const Sample a = group[at], b = group[at + half];
        const Packet re = b.Re * turn.real() + b.Im * turn.imag();
        const Packet im = b.Im * turn.real() - b.Re * turn.imag();
        group[at] = { a.Re + re, a.Im + im };
        group[at + half] = { a.Re - re, a.Im - im };
      }
    }
  }
}

/// Multiplies the samples at `first`, `first + stride` and so on by a gain or, for a `sign` of -1,
/// by its conjugate.
void Mix(const Eigen::MatrixXcf& gain, float sign, Sample* first, Index stride, Sample* scratch)
{
  const Index count = gain.rows();
  for (Index in = 0; in < count; ++in)
  {
    scratch[in] = first[in * stride];
  }
  for (Index out = 0; out < count; ++out)
  {
    Packet reRe = Packet::Zero(), reIm = reRe, imRe = reRe, imIm = reRe;
    for (Index in = 0; in < count; ++in)
    {
      const std::complex<float>& factor = gain(in, out);
      reRe += factor.real() * scratch[in].Re;
      reIm += factor.real() * scratch[in].Im;
      imRe += factor.imag() * scratch[in].Re;
      imIm += factor.imag() * scratch[in].Im;
    }
    first[out * stride] = { reRe - sign * imIm, reIm + sign * imRe };
  }
}

/// Calls `visit` with each block of a batch, each place in it that lies in the series, and its row.
template <typename Visit>
void ForEachPlace(Index origin, Index hop, Index length, Index rows, const Visit& visit)
{
  for (Index block = 0; block < BatchBlocks; ++block)
  {
    const Index start = origin + block * hop;
    for (Index at = std::max<Index>(-start, 0); at < std::min(length, rows - start); ++at)
    {
      visit(block, at, start + at);
    }
  }
}

} // namespace

BlockFilter::BlockFilter(std::vector<Eigen::MatrixXcf> gains)
  : Gains(std::move(gains))
  , Length(2 * (this->Gains.size() - 1))
  , Twiddles(this->Length / 2)
  , Frequency(this->Length, 0)
{
  for (Eigen::MatrixXcf& gain : this->Gains)
  {
    gain.transposeInPlace();
  }
  for (Index at = 0; at < this->Length / 2; ++at)
  {
    this->Twiddles(at) = std::polar(1.0, -2 * Pi * at / this->Length);
  }
  for (Index at = 1; at < this->Length; ++at)
  {
    this->Frequency[at] = this->Frequency[at / 2] / 2 + at % 2 * this->Length / 2;
  }
}

Series BlockFilter::Convolve(const Series& values, Index reach) const
{
  const Index hop = this->Length - 2 * reach;
  Eigen::ArrayXf middle = Eigen::ArrayXf::Zero(this->Length);
  middle.segment(reach, hop) = 1;
  return this->Apply(values, hop, Eigen::ArrayXf::Ones(this->Length), middle);
}

Series BlockFilter::Blend(const Series& values) const
{
  const double step = Pi / this->Length;
  const Eigen::ArrayXf window =
    Eigen::ArrayXf::LinSpaced(this->Length, step / 2, Pi - step / 2).sin();
  return this->Apply(values, this->Length / 2, window, window);
}

Series BlockFilter::Apply(
  const Series& values, Index hop, const Eigen::ArrayXf& before, const Eigen::ArrayXf& after) const
{
  const Index length = this->Length, rows = values.rows(), count = values.cols();
  // One more than the length, or the samples of one frequency would share a set of the cache.
  const Index stride = length + 1;
  const Eigen::ArrayXf scaled = after / length;
  Series result = Series::Zero(rows, count);
  const auto filter = [&](Index batch)
  {
    const Index origin = batch * BatchBlocks * hop - length / 2;
    std::vector<Sample> samples((stride + 1) * count, { Packet::Zero(), Packet::Zero() });
    for (Index column = 0; column < count; ++column)
    {
      Sample* series = &samples[column * stride];
      ForEachPlace(origin, hop, length, rows,
        [&](Index block, Index at, Index row)
        { series[at].Block(block) = before(at) * values(row, column); });
      Forward(series, length, this->Twiddles);
    }
    for (Index at = 0; at < length; ++at)
    {
      const Index bin = this->Frequency[at];
      Mix(this->Gains[std::min(bin, length - bin)], 2 * bin > length ? -1 : 1, &samples[at], stride,
        &samples[count * stride]);
    }
    for (Index column = 0; column < count; ++column)
    {
      Sample* series = &samples[column * stride];
      Backward(series, length, this->Twiddles);
      ForEachPlace(origin, hop, length, rows,
        [&](Index block, Index at, Index row)
        { result(row, column) += scaled(at) * series[at].Block(block); });
    }
  };
  // Neighbouring batches overlap, so they take turns.
  const Index batches = (rows + length / 2) / (BatchBlocks * hop) + 1;
  ParallelFor((batches + 1) / 2, [&](Index pair) { filter(2 * pair); });
  ParallelFor(batches / 2, [&](Index pair) { filter(2 * pair + 1); });
  return result;
}

} // namespace multiscale
