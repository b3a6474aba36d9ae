// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Samples.h"
#include "Solver/Kernels/History.h"
#include "Solver/Prepare/TimeGrid.h"

namespace multiscale
{

/// What one site measured, at the times that were sampled. Times count steps of a grid.
struct Curve
{
  Curve() = default;

  /// Its values are (sample - floor) / unit. Up to `longestRun` samples in a row count as one where
  /// they differ by little more than noise, and all within one step do.
  Curve(const Samples& samples, const TimeGrid& grid, double floor, double unit, Index longestRun);

  Index Size() const { return this->Times.size(); }

  /// Any `values` at the curve's times, on the steps from 0 to `last`. Between samples they follow
  /// straight lines, and after the last they return to the first.
  Vector OnSteps(const Eigen::ArrayXd& values, Index last) const;

  /// The share of the curve's variance that `residuals` hold, with the noise taken from both.
  double ShareLeft(const Eigen::ArrayXd& residuals) const;

  /// The same for its quickest changes, of those that stand out of the noise. Missing if none do.
  double ShareOfChanges(const Eigen::ArrayXd& residuals) const;

  Eigen::ArrayXd Times;
  Eigen::ArrayXd Values;

  /// The inverse variance of each value, up to a factor: errors grow with the rise above Low.
  Eigen::ArrayXd Trust;

  double Low = 0;
  double Deviation = 0;

  /// The standard deviation of one sample's error where the curve is quiet.
  double Noise = 0;
  bool HasSignal = false;
};

/// The mean square of the second differences, scaled to give the variance of white noise.
double Scatter(const Eigen::ArrayXd& values);

double Variance(const Eigen::ArrayXd& values);

/// Each value averaged with its two neighbours.
Eigen::ArrayXd Smoothed(const Eigen::ArrayXd& values);

/// The level of samples that hold no tracer, or else nearly the lowest.
double LowLevel(const std::vector<double>& values);

} // namespace multiscale
