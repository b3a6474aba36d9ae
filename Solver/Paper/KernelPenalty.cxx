// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/KernelPenalty.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

Eigen::ArrayXd LagsFrom(double delay, Index lags)
{
  return Eigen::ArrayXd::LinSpaced(lags, 1 - delay, lags - delay);
}

} // namespace

KernelPenalty::KernelPenalty(Index lags)
  : Diagonal(Vector::Ones(lags))
  , Beside(Vector::Zero(lags - 1))
{
}

KernelPenalty::KernelPenalty(Index lags, double delay, double sharpness, double ridge)
{
  const Eigen::ArrayXd pivots = 1 + sharpness * LagsFrom(delay, lags);
  // D can be singular.
  this->Diagonal = pivots.square() + std::max(ridge, 1e-10);
  this->Diagonal.head(lags - 1).array() += 1;
  this->Beside = -pivots.tail(lags - 1);
}

double KernelPenalty::Norm(const Eigen::Ref<const Vector>& kernel) const
{
  const Index pairs = this->Beside.size();
  const double square = this->Diagonal.dot(kernel.cwiseAbs2()) +
    2 * this->Beside.dot(kernel.head(pairs).cwiseProduct(kernel.tail(pairs)));
  return std::sqrt(std::max(square, 0.0));
}

double KernelPenalty::DualNorm(const Eigen::Ref<const Vector>& slope) const
{
  Vector direction;
  this->Solve(slope, 0, 1, Missing, direction);
  if (direction.sum() < 0)
  {
    this->Solve(slope, 0, 1, 0, direction);
  }
  return this->Norm(direction);
}

double KernelPenalty::NoiseGain() const
{
  double trace = 0;
  Vector column;
  for (Index lag = 0; lag < this->Diagonal.size(); ++lag)
  {
    this->Solve(Vector::Unit(this->Diagonal.size(), lag), 0, 1, Missing, column);
    trace += column(lag);
  }
  return std::sqrt(trace);
}

void KernelPenalty::Shrink(Eigen::Ref<Vector> point, double weight)
{
  const Vector free = this->ShrinkAtSum(point, weight, Missing);
  const double sum = std::clamp(free.sum(), 0.0, 1.0);
  point = sum == free.sum() ? free : this->ShrinkAtSum(point, weight, sum);
}

void KernelPenalty::Solve(const Eigen::Ref<const Vector>& right, double shift, double weight,
  double sum, Vector& result) const
{
  const Index size = right.size();
  result.resize(size);
  Vector ratios(size), ofOnes(size);
  double beside = 0, ratio = 0, value = 0, one = 0;
  for (Index p = 0; p < size; ++p)
  {
    const double inverse = 1 / (shift + weight * this->Diagonal(p) - beside * ratio);
    result(p) = value = (right(p) - beside * value) * inverse;
    ofOnes(p) = one = (1 - beside * one) * inverse;
    beside = p + 1 < size ? weight * this->Beside(p) : 0;
    ratios(p) = ratio = beside * inverse;
  }
  for (Index p = size - 2; p >= 0; --p)
  {
    result(p) = value = result(p) - ratios(p) * value;
    ofOnes(p) = one = ofOnes(p) - ratios(p) * one;
  }
  if (!std::isnan(sum))
  {
    result += (sum - result.sum()) / ofOnes.sum() * ofOnes;
  }
}

// A minimiser with the norm r > 0 is r times the solution w of (r I + weight M) w = point, so r is
// the root of 1 / Norm(w) - 1. That rises with r, and almost linearly.
Vector KernelPenalty::ShrinkAtSum(const Eigen::Ref<const Vector>& point, double weight, double sum)
{
  Vector unit = point.array() + (std::isnan(sum) ? 0 : (sum - point.sum()) / point.size());
  double low = 0, high = this->Norm(unit);
  if (weight == 0 || high == 0)
  {
    return unit;
  }
  const auto miss = [&](double norm)
  {
    this->Solve(point, norm, weight, sum > 0 ? sum / norm : sum, unit);
    return 1 / this->Norm(unit) - 1;
  };
  double before = 0, missBefore = sum > 0 ? -1 : miss(0);
  if (missBefore >= 0)
  {
    return Vector::Zero(point.size());
  }
  double norm = this->LastNorm > 0 ? std::min(this->LastNorm, high) : high;
  for (int step = 0;; ++step)
  {
    const double missNow = miss(norm);
    (missNow < 0 ? low : high) = norm;
    if (std::abs(missNow) < 1e-6 || high - low < 1e-12 * high || step == 100)
    {
      this->LastNorm = norm;
      return norm * unit;
    }
    const double secant = norm - missNow * (norm - before) / (missNow - missBefore);
    before = norm;
    missBefore = missNow;
    norm = secant > low && secant < high ? secant : (low + high) / 2;
  }
}

double BestSharpness(const Eigen::Ref<const Vector>& kernel, double delay, double least)
{
  const Index lags = kernel.size();
  const Vector tilted = LagsFrom(delay, lags) * kernel.array();
  const double overlap = tilted.dot(kernel) - tilted.tail(lags - 1).dot(kernel.head(lags - 1));
  const double square = tilted.squaredNorm();
  return square > 0 ? std::max(least, -overlap / square) : least;
}

} // namespace multiscale
