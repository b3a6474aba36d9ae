// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Kernels.h"

#include "Solver/Model/Network.h"
#include "Solver/Transport/Knob.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

constexpr double NarrowestWidth = 0.01;
constexpr double WidestWidth = 2;

/// The integral of the distribution function from 0 to `time`.
double IntegratedDistribution(const Shape& shape, double time)
{
  const double scale = 1 / (shape.Width * std::sqrt(2 * time * shape.Delay));
  const double direct = (time - shape.Delay) * scale, mirrored = (time + shape.Delay) * scale;
  if (std::abs(direct) > 4.5)
  {
    return std::max(time - shape.Delay, 0.0);
  }
  // The mirrored term is a huge exponential times a tiny tail, so narrow shapes need the series.
  const double square = mirrored * mirrored;
  const double reflection = mirrored < 20
    ? std::exp(2 / (shape.Width * shape.Width)) * std::erfc(mirrored)
    : std::exp(-direct * direct) / (mirrored * std::sqrt(Pi)) *
      (1 - (0.5 - 0.75 / square) / square);
  return 0.5 * ((time - shape.Delay) * std::erfc(-direct) + (time + shape.Delay) * reflection);
}

double ShortestDelay(bool sameStep)
{
  return sameStep ? 0.02 : 0.7;
}

} // namespace

Signal Discretise(const Shape& shape, int lags, bool sameStep)
{
  Signal kernel(lags + 1);
  const double skew = Knob("skew", 0.75);
  const Shape moved{ shape.Delay / skew, shape.Width * skew };
  const double shift = moved.Delay - shape.Delay;
  double integral = shift > 0 ? IntegratedDistribution(moved, shift) : 0, arrived = integral - (shift > 1 ? IntegratedDistribution(moved, shift - 1) : 0);
  for (int lag = 0; lag <= lags; ++lag)
  {
    const double next = IntegratedDistribution(moved, lag + 1 + shift);
    const double weight = next - integral - arrived;
    // Exact zeros spare every later convolution the kernel's empty ends.
    kernel(lag) = weight > 1e-5 ? weight : 0;
    arrived = next - integral;
    integral = next;
  }
  if (!sameStep)
  {
    kernel(1) += kernel(0);
    kernel(0) = 0;
  }
  return kernel / kernel.sum();
}

Eigen::Array2f KernelFeatures(const Signal& kernel)
{
  const KernelMoments moments = Moments(kernel.cast<double>());
  const double delay = moments.Delay + 0.1;
  return Eigen::Array2d(delay, (moments.Spread + 0.3) / delay).log().cast<float>();
}

ShapeGrid::ShapeGrid(int lags, bool sameStep)
  : Lags(lags)
  , SameStep(sameStep)
{
  const double distinct = Knob("distinct", 0.02);
  std::vector<Signal> kernels;
  for (const double width : { 0.07, 0.15, 0.28, 0.48, 0.75, 1.15 })
  {
    const double ratio = 1 + std::min(Knob("ratio", 0.7) * width, 0.4);
    const int count = std::log(lags / ShortestDelay(sameStep)) / std::log(ratio);
    for (int rung = 0; rung <= count; ++rung)
    {
      const Shape shape = this->Clamp({ ShortestDelay(sameStep) * std::pow(ratio, rung), width });
      const Signal kernel = this->Kernel(shape);
      const auto alike = [&](const Signal& other)
      { return kernel.dot(other) > (1 - distinct) * kernel.norm() * other.norm(); };
      if (std::none_of(kernels.begin(), kernels.end(), alike))
      {
        kernels.push_back(kernel);
        this->Shapes.push_back(shape);
      }
    }
  }

  const Index size = kernels.size();
  this->Kernels.resize(size, lags + 1);
  this->Powers.resize(size, lags + 1);
  this->LogDelay.resize(size);
  this->LogWidth.resize(size);
  this->Area.resize(size);
  for (Index k = 0; k < size; ++k)
  {
    this->Kernels.row(k) = kernels[k];
    this->Powers.row(k) = 2 * Autocorrelate(kernels[k], lags);
    const Eigen::Array2f features = KernelFeatures(kernels[k]);
    this->LogDelay(k) = features(0);
    this->LogWidth(k) = features(1);
  }
  this->Powers.col(0) /= 2;
  for (Index k = 0; k < size; ++k)
  {
    const Eigen::ArrayXf squares =
      (this->LogDelay - this->LogDelay(k)).square() + (this->LogWidth - this->LogWidth(k)).square();
    this->Area(k) = 1 / ((-squares / (2 * 0.3F * 0.3F)).exp().sum());
  }
  this->Area /= this->Area.sum();
}

Eigen::ArrayXf ShapeGrid::SharesNear(
  const Eigen::Array2f& mean, const Eigen::Array2f& variance, float trust, const Eigen::ArrayXf& otherwise) const
{
  const Eigen::ArrayXf squares = (this->LogDelay - mean(0)).square() / variance(0) +
    (this->LogWidth - mean(1)).square() / variance(1);
  const Eigen::ArrayXf density = this->Area * (-0.5F * squares.min(60)).exp();
  // The small constant gives up the part of the Gaussian that lies off the grid.
  return trust / (density.sum() + 1e-3F) * density + (1 - trust) * otherwise;
}

Shape ShapeGrid::Clamp(const Shape& shape) const
{
  return { std::clamp(shape.Delay, ShortestDelay(this->SameStep), 0.9 * this->Lags),
    std::clamp(shape.Width, NarrowestWidth, WidestWidth) };
}

} // namespace multiscale
