// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Scores.h"

#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Knob.h"

#include <Eigen/Cholesky>

#include <cmath>

namespace multiscale
{
namespace
{

constexpr int Bins = 1024;

/// Bins that are fine near the median and widen into the tails.
struct Binning
{
  explicit Binning(const SignalView& values)
  {
    const Signal sample = values(Eigen::seq(0, Eigen::last, values.size() / 300 + 1));
    this->Centre = Median(sample);
    this->Scale = 3 * Median(Signal((sample.array() - this->Centre).abs())) + 1e-6;
  }

  Eigen::ArrayXi Of(const SignalView& values) const
  {
    const auto offset = values.array() - this->Centre;
    return ((offset / (this->Scale + offset.abs()) + 1) * (0.49999F * Bins)).cast<int>();
  }

  double Middle(int bin) const
  {
    const double place = (2 * bin + 1.0) / Bins - 1;
    return this->Scale * place / (1 - std::abs(place));
  }

  float Centre;
  float Scale;
};

/// Bins at set quantiles, closer together in the tails and never adjacent.
std::vector<int> Knots(const Vector& shares, double samples)
{
  std::vector<double> levels{ 0.5 };
  for (double level = 0.33; level * samples > Knob("tailcount", 12);
       level *= level > 0.1 ? 0.55 : 0.4)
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
      if (knots.empty() || bin >= knots.back() + 4)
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

Signal ScoreInnovations(const SignalView& innovations)
{
  const Binning binning(innovations);
  const Eigen::ArrayXi bins = binning.Of(innovations);
  Eigen::VectorXi counts = Eigen::VectorXi::Zero(Bins);
  for (const int bin : bins)
  {
    ++counts(bin);
  }
  const Vector shares = counts.cast<double>() / bins.size();
  const std::vector<int> knots = Knots(shares, bins.size());
  if (knots.size() < 5)
  {
    return innovations;
  }
  const Signal table = MatchScore(binning, shares, knots).cast<float>();
  const Signal scores = table(bins);
  return scores.squaredNorm() < 0.8 * innovations.squaredNorm() ? scores : Signal(innovations);
}

Signal ScoreNoise(const SignalView& noise, int order, Whitener& whitener)
{
  const Index steps = noise.size();
  const Signal known = ZeroFilled(noise);
  const Signal autocovariance = Autocorrelate(known, order);
  const Matrix toeplitz = Matrix::NullaryExpr(
    order, order, [&](Index row, Index column) { return autocovariance(std::abs(row - column)); });
  const Eigen::LLT<Matrix> factor(toeplitz);
  whitener.Taps.conservativeResizeLike(Signal::Zero(order + 1));
  Signal scores;
  for (int step = 0;; ++step)
  {
    const Signal innovations = Filter(known, whitener.Taps);
    scores = ScoreInnovations(innovations);
    scores.head(order).setZero();
    whitener.Variance = innovations.squaredNorm() / steps;
    if (step == Knob("arsteps", 1))
    {
      return scores;
    }
    const Vector gradient = Vector::NullaryExpr(order,
      [&](Index lag) { return scores.tail(steps - lag - 1).dot(known.head(steps - lag - 1)); });
    Signal taps = whitener.Taps;
    taps.tail(order) -= factor.solve(gradient).cast<float>();
    if (IsStable(taps))
    {
      whitener.Taps = taps;
    }
  }
}

} // namespace multiscale
