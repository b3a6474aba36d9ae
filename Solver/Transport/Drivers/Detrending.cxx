// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/Detrending.h"

#include "Solver/Parallel/Parallel.h"
#include "Solver/Parallel/SiteSums.h"
#include "Solver/Statistics/Quantile.h"

#include <Eigen/Cholesky>
#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr int MostCycles = 8;

/// A trend bends about once in so many steps.
constexpr Index TrendSpacing = 2000;

/// A cycle's amplitude and phase may change over about this many periods.
constexpr double PeriodsPerWindow = 8;

/// The periodogram over its own local level, which is about 1 wherever there is no line.
Signal LineStrength(const SignalView& series, Index size)
{
  constexpr Index Band = 64;
  const Index length = std::min(series.size(), size);
  Signal padded = Signal::Zero(size);
  padded.head(length) = ZeroFilled(series.head(length));
  Eigen::FFT<float> fft;
  Eigen::VectorXcf spectrum;
  fft.fwd(spectrum, padded);
  Signal power = spectrum.head(size / 2).cwiseAbs2();
  for (Index begin = 0; begin < power.size(); begin += Band)
  {
    auto band = power.segment(begin, Band);
    band /= Median(band) / std::log(2) + 1e-20;
  }
  return power;
}

} // namespace

Index StartUpSteps(const Series& values, const Holdings& held)
{
  constexpr Index Block = 16;
  const Index blocks = values.rows() / Block;
  Signal level = SumOverSites(
    held, values.cols(), blocks, [&](Index site) { return SumBlocks(values.col(site), Block); });
  level = (level.array() - Median(level)).abs();
  const double usual = Median(level);
  Index unsettled = 0;
  if (blocks >= 20 && level(0) > 5 * usual)
  {
    while (unsettled < blocks / 20 && level(unsettled) > 2 * usual)
    {
      ++unsettled;
    }
  }
  return unsettled * Block;
}

std::vector<double> SharedCycles(const Series& innovations)
{
  const Index size =
    std::clamp<Index>(std::exp2(std::ceil(std::log2(innovations.rows()))), 128, 8192);
  Eigen::MatrixXf strengths(size / 2, innovations.cols());
  ParallelFor(innovations.cols(),
    [&](Index site) { strengths.col(site) = LineStrength(innovations.col(site), size); });

  // Noise passes this at one frequency in 20,000, so hardly ever at most of the sites.
  constexpr float Line = 10;
  const auto shared = 2 * (strengths.array() > Line).rowwise().count() > strengths.cols();
  Signal merit = shared.select(strengths.rowwise().sum(), 0);
  const Signal total = strengths.rowwise().sum();
  merit(0) = 0;
  merit.tail(2).setZero();
  std::vector<double> frequencies;
  for (Index peak = 0; frequencies.size() < MostCycles && merit.maxCoeff(&peak) > 0;)
  {
    // A line between two bins shares its amplitude between them by nearness.
    const Index side = total(peak + 1) > total(peak - 1) ? 1 : -1;
    frequencies.push_back((peak + side / (1 + std::sqrt(total(peak) / total(peak + side)))) / size);
    const Index width = std::max<Index>(2, peak / (4 * PeriodsPerWindow));
    const Index begin = std::max<Index>(peak - width, 0);
    merit.segment(begin, std::min(peak + width + 1, merit.size()) - begin).setZero();
  }
  return frequencies;
}

Detrender::Detrender(Index steps, bool startUp, const std::vector<double>& frequencies)
{
  if (startUp)
  {
    // Each site settles at its own rate. A few rates, a factor of three apart, cover them all.
    const Eigen::ArrayXf time = Eigen::ArrayXf::LinSpaced(steps, 0, 1);
    Eigen::MatrixXf decays(steps, 6);
    for (Index rate = 0; rate < decays.cols(); ++rate)
    {
      decays.col(rate) = (-time * (rate > 0 ? std::pow(3.0F, rate) : 0)).max(-30).exp();
    }
    this->Fits.push_back({ steps, decays, Signal::Ones(steps) });
  }
  this->Fits.push_back(Windowed(steps, TrendSpacing, 0));
  for (const double frequency : frequencies)
  {
    this->Fits.push_back(Windowed(steps, std::max(PeriodsPerWindow / frequency, 200.0), frequency));
  }
}

void Detrender::Apply(Eigen::Ref<Signal> series) const
{
  for (const LocalFit& fit : this->Fits)
  {
    fit.Subtract(series);
  }
}

Detrender::LocalFit Detrender::Windowed(Index steps, Index spacing, double frequency)
{
  const Index pieces = std::max<Index>(steps / spacing, 2);
  spacing = (steps + pieces - 1) / pieces;
  const Eigen::ArrayXf place = Eigen::ArrayXf::LinSpaced(2 * spacing + 1, -1, 1).head(2 * spacing);
  const Eigen::ArrayXf phase = place * static_cast<float>(2 * Pi * frequency * spacing);
  Eigen::MatrixXf basis(place.size(), 8);
  basis << phase.cos(), place * phase.cos(), phase.sin(), place * phase.sin(),
    place.square() * phase.cos(), place.square() * phase.sin(), place.pow(0), place;
  // A record holds so few seasons that their frequency is vague, and that they mix with the trend.
  const bool season = frequency * steps < 2 * PeriodsPerWindow;
  return { spacing, basis.leftCols(frequency == 0 ? 2 : season ? 8 : 4), 1 - place.abs() };
}

void Detrender::LocalFit::Subtract(Eigen::Ref<Signal>& series) const
{
  const Index steps = series.size(), terms = this->Basis.cols();
  const Signal known = ZeroFilled(series), present = Presence(series);
  for (Index begin = 0, end = 0; end < steps; begin += this->Spacing)
  {
    end = std::min(begin + this->Basis.rows(), steps);
    const Index length = end - begin;
    const auto basis = this->Basis.topRows(length);
    Matrix gram = 1e-3 * Matrix::Identity(terms, terms);
    Vector sums(terms);
    for (Index a = 0; a < terms; ++a)
    {
      sums(a) = basis.col(a).dot(known.segment(begin, length));
      for (Index b = 0; b <= a; ++b)
      {
        gram(a, b) += basis.col(a).cwiseProduct(basis.col(b)).dot(present.segment(begin, length));
      }
    }
    const Signal weights = gram.ldlt().solve(sums).cast<float>();
    Signal blend = this->Blend.head(length);
    blend.head(begin == 0 ? this->Spacing : 0).setOnes();
    blend.tail(end == steps ? length - this->Spacing : 0).setOnes();
    for (Index a = 0; a < terms; ++a)
    {
      series.segment(begin, length) -= weights(a) * blend.cwiseProduct(basis.col(a));
    }
  }
}

} // namespace multiscale
