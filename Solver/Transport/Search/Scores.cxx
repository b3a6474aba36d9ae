// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/Scores.h"

#include "Solver/Statistics/Quantile.h"

#include <Eigen/Cholesky>

#include <cmath>

namespace multiscale
{
namespace
{

constexpr int Bins = 1024;

/// Least squares stays in charge with fewer samples, or unless the scores' variance is below this
/// share of the innovations'.
constexpr double FewestSamples = 500;
constexpr double WorthwhileVariance = 0.8;

/// Bins that are fine near the median and widen into the tails.
struct Binning
{
  explicit Binning(const SignalView& values)
  {
    const Signal sample = values(Eigen::seq(0, Eigen::last, values.size() / 300 + 1));
    this->Centre = Median(sample);
    this->Scale = 3 * Median(Signal((sample.array() - this->Centre).abs())) + 1e-6;
  }

  /// Missing values go to the bin after the last.
  Eigen::ArrayXi Of(const SignalView& values) const
  {
    return values.unaryExpr(
      [centre = this->Centre, scale = this->Scale](float value)
      {
        const float offset = value - centre;
        const float place = (offset / (scale + std::abs(offset)) + 1) * (0.49999F * Bins);
        return static_cast<int>(place < Bins ? place : Bins);
      });
  }

  double Middle(int bin) const
  {
    const double place = (2 * bin + 1.0) / Bins - 1;
    return this->Scale * place / (1 - std::abs(place));
  }

  float Centre;
  float Scale;
};

/// Bins at set quantiles, closer together in the tails and at least `spacing` apart.
std::vector<int> Knots(const Binning& binning, const Vector& shares, double samples, double spacing)
{
  std::vector<double> levels{ 0.5 };
  for (double level = 0.33; level * samples > 12; level *= level > 0.1 ? 0.55 : 0.4)
  {
    levels.insert(levels.begin(), level);
    levels.push_back(1 - level);
  }
  std::vector<int> knots;
  double below = 0;
  auto level = levels.begin();
  for (int bin = 0; bin < Bins && level != levels.end(); ++bin)
  {
    below += shares(bin);
    for (; level != levels.end() && *level <= below; ++level)
    {
      if (knots.empty() ||
        (bin >= knots.back() + 4 && binning.Middle(bin) >= binning.Middle(knots.back()) + spacing))
      {
        knots.push_back(bin);
      }
    }
  }
  return knots;
}

/// The piecewise linear function f with the least mean of f^2 - 2 f', at each bin. That is the
/// best approximation to the score function, and needs no estimate of the density (Cox, 1985).
Vector MatchScore(const Binning& binning, const Vector& shares, const std::vector<int>& knots)
{
  const Index count = knots.size();
  Matrix gram = 1e-9 * Matrix::Identity(count, count);
  Vector slopes = Vector::Zero(count), upper(Bins);
  Eigen::VectorXi piece(Bins);
  for (int bin = 0, k = 0; bin < Bins; ++bin)
  {
    k += k + 2 < count && bin >= knots[k + 1];
    const double start = binning.Middle(knots[k]), length = binning.Middle(knots[k + 1]) - start;
    piece(bin) = k;
    upper(bin) = std::clamp((binning.Middle(bin) - start) / length, 0.0, 1.0);
    const Eigen::Vector2d hats(1 - upper(bin), upper(bin));
    gram.block<2, 2>(k, k) += shares(bin) * hats * hats.transpose();
    if (bin >= knots.front() && bin < knots.back())
    {
      slopes.segment<2>(k) += Eigen::Vector2d(-1, 1) * (shares(bin) + shares(bin + 1)) / 2 / length;
    }
  }
  const Vector heights = gram.llt().solve(slopes);
  const Vector score = Vector::NullaryExpr(Bins,
    [&](Index bin)
    { return (1 - upper(bin)) * heights(piece(bin)) + upper(bin) * heights(piece(bin) + 1); });
  return score / heights.dot(slopes);
}

} // namespace

Signal ScoreInnovations(const SignalView& innovations, double resolution)
{
  const Binning binning(innovations);
  const Eigen::ArrayXi bins = binning.Of(innovations);
  Eigen::VectorXi counts = Eigen::VectorXi::Zero(Bins + 1);
  for (const int bin : bins)
  {
    ++counts(bin);
  }
  const double samples = bins.size() - counts(Bins);
  const Vector shares = counts.head(Bins).cast<double>() / std::max(samples, 1.0);
  const std::vector<int> knots = Knots(binning, shares, samples, 2 * resolution);
  if (samples < FewestSamples || knots.size() < 5)
  {
    return innovations;
  }
  const Vector scores = MatchScore(binning, shares, knots);
  if (!(shares.dot(scores.cwiseAbs2()) < WorthwhileVariance * MeanSquare(innovations)))
  {
    return innovations;
  }
  Signal table(Bins + 1);
  table << scores.cast<float>(), Missing;
  return table(bins);
}

Signal ScoreNoise(const SignalView& noise, Whitener& whitener, double resolution)
{
  const Index steps = noise.size();
  const auto innovate = [&]
  {
    Signal innovations = Filter(noise, whitener.Taps);
    innovations.head(std::min<Index>(NoiseOrder, steps)).setConstant(Missing);
    return innovations;
  };
  // One Newton step, unless it leaves the stable filters.
  whitener.Taps.conservativeResizeLike(Signal::Zero(NoiseOrder + 1));
  const Signal known = ZeroFilled(noise),
               scores = ZeroFilled(ScoreInnovations(innovate(), resolution));
  const Signal autocovariance = Autocorrelate(known, NoiseOrder);
  const Matrix toeplitz = Matrix::NullaryExpr(NoiseOrder, NoiseOrder,
    [&](Index row, Index column) { return autocovariance(std::abs(row - column)); });
  const Vector gradient = Vector::NullaryExpr(NoiseOrder,
    [&](Index lag) { return scores.tail(steps - lag - 1).dot(known.head(steps - lag - 1)); });
  Signal taps = whitener.Taps;
  taps.tail(NoiseOrder) -= toeplitz.llt().solve(gradient).cast<float>();
  whitener.Taps = IsStable(taps) ? taps : whitener.Taps;

  const Signal innovations = innovate();
  whitener.Variance = MeanSquare(innovations);
  return ScoreInnovations(innovations, resolution);
}

} // namespace multiscale
