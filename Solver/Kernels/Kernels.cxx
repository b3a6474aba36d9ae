// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Kernels/Kernels.h"

#include "Solver/Model/Network.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// A shape joins the grid unless the cosine between its kernel and another's is above this.
constexpr double AlikeKernels = 0.98;

/// The integral of the inverse Gaussian distribution function from 0 to `time`.
double IntegratedDistribution(double mean, double width, double time)
{
  if (time <= 0)
  {
    return 0;
  }
  const double scale = 1 / (width * std::sqrt(2 * time * mean));
  const double direct = (time - mean) * scale, mirrored = (time + mean) * scale;
  if (std::abs(direct) > 4.5)
  {
    return std::max(time - mean, 0.0);
  }
  // The mirrored term is a huge exponential times a tiny tail, so narrow shapes need its series.
  const double square = mirrored * mirrored;
  const double reflection = mirrored < 20 ? std::exp(2 / (width * width)) * std::erfc(mirrored)
                                          : std::exp(-direct * direct) /
      (mirrored * std::sqrt(Pi)) * (1 - (0.5 - 0.75 / square) / square);
  return 0.5 * ((time - mean) * std::erfc(-direct) + (time + mean) * reflection);
}

double ShortestDelay(bool sameStep)
{
  return sameStep ? 0.02 : 0.7;
}

} // namespace

Shape Shape::Moved(const Eigen::Array3d& steps) const
{
  return { this->Delay * std::exp(steps(0)), this->Width * std::exp(steps(1)),
    this->Skew * std::exp(steps(2)), this->SameStep };
}

Signal Discretise(const Shape& shape, int lags, bool sameStep)
{
  const double mean = shape.Delay / shape.Skew, shift = mean - shape.Delay;
  const auto integral = [&](int lag)
  { return IntegratedDistribution(mean, shape.Width * shape.Skew, lag + shift); };
  Signal kernel(lags + 1);
  double before = integral(-1), here = integral(0);
  for (int lag = 0; lag <= lags; ++lag)
  {
    const double after = integral(lag + 1), weight = after - 2 * here + before;
    // Exact zeros spare every later convolution the kernel's empty ends.
    kernel(lag) = weight > 1e-5 ? weight : 0;
    before = here;
    here = after;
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

ShapeGrid::ShapeGrid(int lags, bool sameStep, bool refinesToSameStep)
  : Lags(lags)
  , SameStep(sameStep)
  , RefinesToSameStep(refinesToSameStep && !sameStep)
{
  std::vector<Signal> kernels;
  for (const double width : { 0.07, 0.15, 0.28, 0.48, 0.75, 1.15 })
  {
    const double ratio = 1 + std::min(0.7 * width, 0.4);
    const int rungs = std::log(lags / ShortestDelay(sameStep)) / std::log(ratio);
    for (int rung = 0; rung <= rungs; ++rung)
    {
      const double delay = ShortestDelay(sameStep) * std::pow(ratio, rung);
      const Shape shape = this->Clamp({ delay, width });
      const Signal kernel = this->Kernel(shape), unit = kernel.normalized();
      const auto alike = [&](const Signal& other)
      { return unit.dot(other) > AlikeKernels * other.norm(); };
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
  this->LogDelay = this->LogWidth = this->Area = Eigen::ArrayXf::Zero(size);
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
    this->Area(k) = 1 / (-squares.min(10) / (2 * 0.3F * 0.3F)).exp().sum();
  }
  this->Area /= this->Area.sum();
}

Shape ShapeGrid::Clamp(const Shape& shape) const
{
  return { std::clamp(shape.Delay, ShortestDelay(this->SameStep || shape.SameStep),
             std::max(0.9 * this->Lags, 1.0)),
    std::clamp(shape.Width, 0.01, 2.0), std::clamp(shape.Skew, 0.1, 1.0), shape.SameStep };
}

Eigen::MatrixXf ShapeGrid::KernelAndSlopes(const Shape& shape, int count) const
{
  constexpr double Nudge = 0.01;
  Eigen::MatrixXf columns(this->Lags + 1, 1 + count);
  columns.col(0) = this->Kernel(shape);
  for (int axis = 0; axis < count; ++axis)
  {
    const Shape moved = shape.Moved(-Nudge * Eigen::Vector3d::Unit(axis));
    columns.col(1 + axis) = (columns.col(0) - this->Kernel(moved)) / Nudge;
  }
  return columns;
}

Eigen::ArrayXf ShapeGrid::SharesNear(const Eigen::Array2f& mean, const Eigen::Array2f& variance,
  float trust, const Eigen::ArrayXf& otherwise) const
{
  const auto squares = (this->LogDelay - mean(0)).square() * (0.5F / variance(0)) +
    (this->LogWidth - mean(1)).square() * (0.5F / variance(1));
  Eigen::ArrayXf shares = this->Area * (-squares.min(30)).exp();
  // The small constant gives up the part of the Gaussian that lies off the grid.
  shares = trust / (shares.sum() + 1e-3F) * shares + (1 - trust) * otherwise;
  return shares;
}

} // namespace multiscale
