// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Kernels/History.h"

#include "Solver/Statistics/Filtering.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// The sharpest part of a kernel gets at least so many steps, unless that takes more taps than
/// this.
constexpr double StepsPerSpread = 3;
constexpr double MostTaps = 400;

} // namespace

Eigen::MatrixXf CoarseCurves::At(const Eigen::ArrayXd& times) const
{
  const Eigen::ArrayXd places = times * std::ldexp(1.0, -this->Level) - this->First;
  const Eigen::ArrayXi rows = places.cast<int>();
  const Eigen::ArrayXf shares = (places - rows.cast<double>()).cast<float>();
  Eigen::MatrixXf sampled(times.size(), this->Values.cols());
  for (Index column = 0; column < sampled.cols(); ++column)
  {
    const float* values = this->Values.col(column).data();
    for (Index i = 0; i < times.size(); ++i)
    {
      sampled(i, column) = values[rows(i)] + shares(i) * (values[rows(i) + 1] - values[rows(i)]);
    }
  }
  return sampled;
}

Eigen::VectorXf History::Resolution::Stretch(Index begin, Index count) const
{
  const Index size = this->Rise.size();
  const Index early = std::clamp<Index>(this->First - begin, 0, count);
  const Index from = std::min(std::max<Index>(begin - this->First, 0), size);
  const Index inside = std::min(count - early, size - from);
  Eigen::VectorXf stretch(count);
  stretch.head(early).setZero();
  stretch.segment(early, inside) = this->Rise.segment(from, inside);
  stretch.tail(count - early - inside).setConstant(this->Rise(size - 1));
  return stretch;
}

History::History(const Vector& values, Index first)
  : Initial(values(0))
  , Levels{ { (values.array() - values(0)).cast<float>(), first } }
{
  constexpr Index fewestSteps = 16;
  while (this->Levels.back().Rise.size() > fewestSteps)
  {
    const Resolution& fine = this->Levels.back();
    const Index begin = std::floor(fine.First / 2.0), count = fine.Rise.size() / 2 + 2;
    const Eigen::VectorXf rise = fine.Stretch(2 * begin - 1, 2 * count + 1);
    const auto every = [&](Index offset) { return rise(Eigen::seqN(offset, count, 2)); };
    this->Levels.push_back({ (every(0) + 2 * every(1) + every(2)) / 4, begin });
  }
}

int History::LevelFor(const Passage& passage) const
{
  // A skewed kernel rises much faster than its spread suggests.
  const double sharpest = passage.Delay * passage.Width / (1 + 2 * std::pow(passage.Width, 3));
  const Eigen::Array2d span = ArrivalSpan(passage);
  const double length = std::min<double>(span(1) - span(0), this->Levels[0].Rise.size());
  const double step = std::max({ sharpest / StepsPerSpread, length / MostTaps, 1.0 });
  return std::min<int>(std::ilogb(step), this->Levels.size() - 1);
}

CoarseCurves History::Deliver(const Passage& passage, int terms, double begin, double end) const
{
  const int level = this->LevelFor(passage);
  const double step = std::ldexp(1.0, level);
  // Coarsening, the taps and the interpolation each blur a little. A narrower kernel makes up.
  Passage coarse = passage.InStepsOf(step);
  const double blur = (1 - 1 / (step * step)) / 2;
  const double narrowing = std::max(1 - blur / std::pow(coarse.Delay * coarse.Width, 2), 0.25);
  coarse.Width *= std::sqrt(narrowing);

  const Resolution& source = this->Levels[level];
  const Index first = std::floor(begin / step), last = std::floor(end / step) + 1;
  const Taps taps = TapsOf(coarse, terms, std::max<Index>(last - source.First, 1));
  const Index count = taps.Columns.rows();
  const Eigen::VectorXf rise = source.Stretch(first - taps.First - count + 1, last - first + count);
  CoarseCurves curves{ Eigen::MatrixXf::Zero(last - first + 1, terms), first, level };
  for (int term = 0; term < terms; ++term)
  {
    AddSlidingProducts(rise.data(), taps.Columns.col(term).reverse(), curves.Values.col(term));
  }
  return curves;
}

Vector History::Arriving(const Passage& passage, const Eigen::ArrayXd& times) const
{
  // Far outside the history nothing changes, and a stray time must not ask for all steps up to it.
  constexpr double mostLengths = 100;
  const Resolution& whole = this->Levels[0];
  const double length = whole.Rise.size();
  const Eigen::ArrayXd near =
    times.max(whole.First - length)
      .min(whole.First + 2 * length + std::min(ArrivalSpan(passage)(1), mostLengths * length));
  const CoarseCurves curves = this->Deliver(passage, 1, near(0), near(near.size() - 1));
  return passage.Gain * (curves.At(near).cast<double>().array() + this->Initial);
}

} // namespace multiscale
