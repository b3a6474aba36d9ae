// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/Filtering.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace multiscale
{
namespace
{

/// Handles outputs from `done` on in groups that stay in registers, and returns how far it got.
template <int Packets, int Lanes>
Index SlideInGroups(
  const float* input, const SignalView& taps, float* output, Index done, Index end)
{
  using Packet = Eigen::Array<float, Lanes, 1>;
  for (; done + Packets * Lanes <= end; done += Packets * Lanes)
  {
    std::array<Packet, Packets> sums;
    sums.fill(Packet::Zero());
    for (Index m = 0; m < taps.size(); ++m)
    {
      for (int p = 0; p < Packets; ++p)
      {
        sums[p] += taps(m) * Packet::Map(input + done + m + p * Lanes);
      }
    }
    for (int p = 0; p < Packets; ++p)
    {
      Packet::Map(output + done + p * Lanes) += sums[p];
    }
  }
  return done;
}

void AddCausalProducts(const SignalView& signal, const SignalView& taps, Eigen::Ref<Signal> sum)
{
  const Index history = taps.size() - 1, start = std::min(history, signal.size());
  const Signal reversed = taps.reverse();
  Signal opening = Signal::Zero(history + start);
  opening.tail(start) = signal.head(start);
  AddSlidingProducts(opening.data(), reversed, sum.head(start));
  AddSlidingProducts(signal.data(), reversed, sum.tail(signal.size() - start));
}

} // namespace

void AddSlidingProducts(const float* input, const SignalView& taps, Eigen::Ref<Signal> output)
{
  Index begin = 0, end = taps.size();
  for (; begin < end && taps(begin) == 0; ++begin)
  {
  }
  for (; begin < end && taps(end - 1) == 0; --end)
  {
  }
  const SignalView used = taps.segment(begin, end - begin);
  input += begin;
  Index done = SlideInGroups<12, 8>(input, used, output.data(), 0, output.size());
  done = SlideInGroups<6, 8>(input, used, output.data(), done, output.size());
  done = SlideInGroups<4, 8>(input, used, output.data(), done, output.size());
  done = SlideInGroups<2, 8>(input, used, output.data(), done, output.size());
  for (; done < output.size(); ++done)
  {
    output(done) += used.dot(Signal::Map(input + done, used.size()));
  }
}

Signal Filter(const SignalView& signal, const SignalView& taps)
{
  Signal filtered = Signal::Zero(signal.size());
  AddCausalProducts(signal, taps, filtered);
  return filtered;
}

void AddFiltered(const SignalView& signal, const SignalView& taps, Eigen::Ref<Signal> sum)
{
  const Signal filled = std::isnan(signal.sum()) ? ZeroFilled(signal) : Signal();
  AddCausalProducts(filled.size() > 0 ? SignalView(filled) : signal, taps, sum.head(signal.size()));
}

Signal Unfilter(const SignalView& filtered, const SignalView& taps)
{
  Signal signal = filtered;
  for (Index t = 1; t < signal.size(); ++t)
  {
    float sum = signal(t);
    for (Index lag = std::min(t, taps.size() - 1); lag > 0; --lag)
    {
      sum -= taps(lag) * signal(t - lag);
    }
    signal(t) = sum;
  }
  return signal;
}

Signal Convolve(const SignalView& first, const SignalView& second)
{
  Signal full = Signal::Zero(first.size() + second.size() - 1);
  for (Index m = 0; m < second.size(); ++m)
  {
    full.segment(m, first.size()) += second(m) * first;
  }
  return full;
}

Signal Autocorrelate(const SignalView& signal, Index reach)
{
  Signal sums = Signal::Zero(reach + 1);
  for (Index lag = 0; lag <= reach && lag < signal.size(); ++lag)
  {
    sums(lag) = signal.tail(signal.size() - lag).dot(signal.head(signal.size() - lag));
  }
  return sums;
}

Signal RunningMean(const SignalView& signal, Index radius)
{
  const Index steps = signal.size();
  Vector before(steps + 1);
  before(0) = 0;
  for (Index t = 0; t < steps; ++t)
  {
    before(t + 1) = before(t) + signal(t);
  }
  Signal means(steps);
  for (Index t = 0; t < steps; ++t)
  {
    const Index begin = std::max<Index>(t - radius, 0), end = std::min(t + radius + 1, steps);
    means(t) = (before(end) - before(begin)) / (end - begin);
  }
  return means;
}

Signal ZeroFilled(const SignalView& signal)
{
  return signal.unaryExpr([](float value) { return std::isnan(value) ? 0.0F : value; });
}

Signal Presence(const SignalView& signal)
{
  return signal.unaryExpr([](float value) { return std::isnan(value) ? 0.0F : 1.0F; });
}

Signal Centred(const SignalView& signal)
{
  return signal.array() - ZeroFilled(signal).sum() / std::max(Presence(signal).sum(), 1.0F);
}

double MeanSquare(const SignalView& signal)
{
  const float squares = signal.squaredNorm();
  return std::isnan(squares)
    ? ZeroFilled(signal).squaredNorm() / std::max(Presence(signal).sum(), 1.0F)
    : squares / std::max<Index>(signal.size(), 1);
}

Signal SumBlocks(const SignalView& signal, Index length)
{
  const Signal known = ZeroFilled(signal);
  return Eigen::MatrixXf::Map(known.data(), length, known.size() / length).colwise().sum();
}

} // namespace multiscale
