// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Statistics/Filtering.h"

#include <vector>

namespace multiscale
{

/// A distribution of travel times. With a Skew of 1 it is the inverse Gaussian: the exact kernel of
/// convection and diffusion in one dimension.
struct Shape
{
  double Delay = 1; ///< The mean, in steps.
  double Width = 1; ///< The standard deviation over the mean: the square root of 2 / Peclet.

  /// The skewness over that of the inverse Gaussian. A lower value takes the inverse Gaussian of a
  /// longer path and moves it earlier, which suits plumes that also spread sideways. Two thirds is
  /// close to a gamma distribution, and towards zero lies Theorem 2's Gaussian.
  double Skew = 1;

  /// Whether what arrives within one step may count at lag 0, even on a grid that does not let it.
  bool SameStep = false;

  /// The shape after adding `steps` to the logarithms of its three numbers.
  Shape Moved(const Eigen::Array3d& steps) const;
};

/// The weights at lags 0 to `lags`, summing to 1. Each travel time is split between its two
/// nearest lags, which keeps the mean. Unless `sameStep`, lag 1 takes the weight of lag 0.
Signal Discretise(const Shape& shape, int lags, bool sameStep);

/// The logarithms of a kernel's delay and of its relative width. Neither is finer than sampling
/// can show.
Eigen::Array2f KernelFeatures(const Signal& kernel);

/// The shapes that a search tries for every pair, before it refines the best.
struct ShapeGrid
{
  /// With `sameStep`, all kernels may have weight at lag 0. Else only refined ones may, if
  /// `refinesToSameStep`.
  ShapeGrid(int lags, bool sameStep, bool refinesToSameStep = false);

  Index Size() const { return this->Kernels.rows(); }

  /// The nearest shape that the lags can hold.
  Shape Clamp(const Shape& shape) const;

  Signal Kernel(const Shape& shape) const
  {
    return Discretise(shape, this->Lags, this->SameStep || shape.SameStep);
  }

  /// The kernel of `shape`, then its derivatives along the first `count` steps of Shape::Moved.
  Eigen::MatrixXf KernelAndSlopes(const Shape& shape, int count) const;

  /// A distribution over the shapes: with weight `trust` a Gaussian in the KernelFeatures, else
  /// `otherwise`.
  Eigen::ArrayXf SharesNear(const Eigen::Array2f& mean, const Eigen::Array2f& variance, float trust,
    const Eigen::ArrayXf& otherwise) const;

  int Lags;
  bool SameStep;
  bool RefinesToSameStep;
  std::vector<Shape> Shapes;

  /// One row per shape, one column per lag.
  Eigen::MatrixXf Kernels;

  /// Turns a series' autocovariances into the variance of that series under each kernel.
  Eigen::MatrixXf Powers;

  /// Per shape: its KernelFeatures, and the share of their plane that it stands for.
  Eigen::ArrayXf LogDelay;
  Eigen::ArrayXf LogWidth;
  Eigen::ArrayXf Area;
};

} // namespace multiscale
