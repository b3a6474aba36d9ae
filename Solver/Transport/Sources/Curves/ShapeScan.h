// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Kernels/History.h"

namespace multiscale
{

/// A history, with what it delivers through passages of all delays and of a few widths. Trying them
/// all finds a peak that no local search would.
struct Input
{
  Input() = default;

  /// `values` are those at the steps from `first` on, and the passages are followed up to `last`.
  /// A channel disperses far less than an aquifer, and needs narrow passages too.
  Input(const Vector& values, Index first, Index last, bool inChannel);

  struct Shapes
  {
    std::vector<Passage> Passages;
    Eigen::MatrixXf Curves; ///< One column each.
  };

  History Given;

  /// How far the level before the first step may lie from the first value.
  double Doubt = 0;

  /// By the level of their coarse curves.
  std::vector<Shapes> Levels;
};

/// Sets weighted residuals against the shapes of inputs. A constant is free.
class ShapeScan
{
public:
  struct Match
  {
    Passage Shape;
    double Product = 0; ///< Of the residuals with the shape's curve.
    double Norm = 0;    ///< The square of that curve.

    /// How much a gain would lower the sum of squares.
    double Benefit(double gain) const { return gain * (2 * this->Product - gain * this->Norm); }
  };

  /// Keeps references to the times and the weights.
  ShapeScan(
    const Eigen::ArrayXd& times, const Eigen::ArrayXd& weights, const Eigen::ArrayXd& residuals);

  std::vector<Match> Matches(const Input& input);

  /// The weighted sum of squares of the residuals about their mean.
  double Total = 0;

private:
  /// The weights and the weighted residuals, each shared between the two nearest coarse steps.
  const Eigen::MatrixX2f& OnLevel(std::size_t level, Index rows);

  const Eigen::ArrayXd& Times;
  const Eigen::ArrayXd& Weights;
  Eigen::ArrayXd Weighted;
  std::vector<Eigen::MatrixX2f> Levels;
};

} // namespace multiscale
