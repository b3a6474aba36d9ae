// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/BlockFilter.h"

#include "Solver/Parallel/Parallel.h"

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
        Sample &a = group[at], &b = group[at + half];
        const Packet re = a.Re - b.Re, im = a.Im - b.Im;
        a.Re += b.Re;
        a.Im += b.Im;
        b.Re = re * turn.real() - im * turn.imag();
        b.Im = re * turn.imag() + im * turn.real();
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
        Sample &a = group[at], &b = group[at + half];
        const Packet re = b.Re * turn.real() + b.Im * turn.imag();
        const Packet im = b.Im * turn.real() - b.Re * turn.imag();
        b.Re = a.Re - re;
        b.Im = a.Im - im;
        a.Re += re;
        a.Im += im;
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
    scratch[in].Re = first[in * stride].Re;
    scratch[in].Im = first[in * stride].Im;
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
    first[out * stride].Re = reRe - sign * imIm;
    first[out * stride].Im = reIm + sign * imRe;
  }
}

/// The samples of one series, with one column per block.
auto Blocks(Sample* series, Index length)
{
  using Layout = Eigen::Array<float, Eigen::Dynamic, BatchBlocks, Eigen::RowMajor>;
  return Layout::Map(series->Re.data(), length, BatchBlocks);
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
    const Index span = (BatchBlocks - 1) * hop + length;
    const Index first = std::max<Index>(origin, 0), size = std::min(origin + span, rows) - first;
    std::vector<Sample> samples((stride + 1) * count);
    Eigen::ArrayXf part = Eigen::ArrayXf::Zero(span), block(length);
    for (Index column = 0; column < count; ++column)
    {
      Sample* series = &samples[column * stride];
      part.segment(first - origin, size) = values.col(column).segment(first, size);
      for (Index at = 0; at < length; ++at)
      {
        Blocks(series, length).row(at) = before(at) *
          Eigen::Array<float, 1, BatchBlocks>::Map(&part(at), Eigen::InnerStride<>(hop));
      }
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
      part.setZero();
      for (Index b = 0; b < BatchBlocks; ++b)
      {
        block = Blocks(series, length).col(b);
        part.segment(b * hop, length) += scaled * block;
      }
      result.col(column).segment(first, size) += part.segment(first - origin, size).matrix();
    }
  };
  // Neighbouring batches overlap, so they take turns.
  const Index batches = (rows + length / 2) / (BatchBlocks * hop) + 1;
  ParallelFor((batches + 1) / 2, [&](Index pair) { filter(2 * pair); });
  ParallelFor(batches / 2, [&](Index pair) { filter(2 * pair + 1); });
  return result;
}

} // namespace multiscale
