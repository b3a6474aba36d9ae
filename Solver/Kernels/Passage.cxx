// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Kernels/Passage.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// Travel times beyond so many standard normal deviates, or tail times, hold under 0.1%.
constexpr double CoreReach = 3.7;
constexpr double TailReach = 7;

/// The twice integrated density at `time`, and its derivatives by the logarithms of mean and width.
Eigen::Array3d TwiceIntegrated(double mean, double width, double time)
{
  if (time <= 0)
  {
    return Eigen::Array3d::Zero();
  }
  const double root = std::sqrt(time * mean);
  const double direct = (time - mean) / (width * root), mirrored = (time + mean) / (width * root);
  const double density = std::exp(-direct * direct / 2) / std::sqrt(2 * Pi);
  const double arrived = std::erfc(-direct / std::sqrt(2)) / 2;
  // The mirrored term is a huge exponential times a tiny tail, so narrow shapes need its series.
  const double q = 1 / (mirrored * mirrored);
  const double reflected = mirrored < 25
    ? std::exp(2 / (width * width)) * std::erfc(mirrored / std::sqrt(2)) / 2
    : density / mirrored * (1 - q * (1 - 3 * q * (1 - 5 * q * (1 - 7 * q))));
  return { (time - mean) * arrived + (time + mean) * reflected, mean * (reflected - arrived),
    4 / width * (root * density - (time + mean) * reflected / width) };
}

/// `weights` after an exponential time of mean `time`.
Eigen::VectorXd Held(const Eigen::VectorXd& weights, double time)
{
  const double kept = std::exp(-1 / time), now = 1 - time * (1 - kept), before = 1 - kept - now;
  Eigen::VectorXd held = now * weights;
  for (Index lag = 1; lag < held.size(); ++lag)
  {
    held(lag) += kept * held(lag - 1) + before * weights(lag - 1);
  }
  return held;
}

Eigen::Array2d CoreSpan(const Passage& passage)
{
  const double half = CoreReach * passage.Width / 2;
  const double factor = std::pow(half + std::sqrt(half * half + 1), 2);
  return { passage.Delay / factor, passage.Delay * factor };
}

} // namespace

double Passage::Spread() const
{
  return std::hypot(
    this->Delay * this->Width, std::sqrt(this->TailShare * (2 - this->TailShare)) * this->TailTime);
}

Passage Passage::InStepsOf(double step) const
{
  return { this->Gain, this->Delay / step, this->Width, this->TailShare, this->TailTime / step };
}

Eigen::Array2d ArrivalSpan(const Passage& passage)
{
  return CoreSpan(passage) +
    Eigen::Array2d(0, passage.TailShare > 0 ? TailReach * passage.TailTime : 0);
}

Taps TapsOf(const Passage& passage, int terms, Index lastLag)
{
  const Eigen::Array2d span = ArrivalSpan(passage).min(lastLag);
  const Index first = span(0), count = std::min<Index>(span(1) + 1, lastLag) - first + 1;
  const Index inCore = std::min<double>(CoreSpan(passage)(1) + 2 - first, count);
  const auto integral = [&](Index lag)
  { return TwiceIntegrated(passage.Delay, passage.Width, first + lag); };

  Matrix columns = Matrix::Zero(count, std::max(terms, TermsWithoutTail));
  Eigen::Array3d before = integral(-1), here = integral(0);
  for (Index lag = 0; lag < inCore; ++lag)
  {
    const Eigen::Array3d after = integral(lag + 1);
    columns.row(lag).head<3>() = after - 2 * here + before;
    before = here;
    here = after;
  }
  if (passage.TailShare > 0)
  {
    if (terms == TermsWithTail)
    {
      constexpr double nudge = 1e-4;
      const Vector held = Held(columns.col(0), passage.TailTime);
      columns.col(3) = held - columns.col(0);
      columns.col(4) =
        passage.TailShare / nudge * (Held(columns.col(0), passage.TailTime * (1 + nudge)) - held);
    }
    for (int term = 0; term < std::min(terms, TermsWithoutTail); ++term)
    {
      columns.col(term) +=
        passage.TailShare * (Held(columns.col(term), passage.TailTime) - columns.col(term));
    }
  }
  return { columns.leftCols(terms).cast<float>(), first };
}

Vector KernelOf(const Passage& passage, Index lastLag)
{
  const Taps taps = TapsOf(passage, 1, lastLag);
  Vector kernel = Vector::Zero(taps.First + taps.Columns.rows());
  kernel.tail(taps.Columns.rows()) = passage.Gain * taps.Columns.col(0).cwiseMax(0).cast<double>();
  return kernel;
}

} // namespace multiscale
