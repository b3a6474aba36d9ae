// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Kernels/Passage.h"

#include <vector>

namespace multiscale
{

/// Columns of values at the times 0, 2^Level, 2 * 2^Level and so on, from row First of these.
struct CoarseCurves
{
  Eigen::MatrixXf Values;
  Index First = 0;
  int Level = 0;

  /// One row for each of the `times`, which the rows must span.
  Eigen::MatrixXf At(const Eigen::ArrayXd& times) const;
};

/// What a source gives off, step by step. Before its first step and after its last it stays level.
///
/// It keeps itself at ever longer steps too. A wide passage is sent the coarsest that it cannot
/// tell from the original, so a slow reach costs no more than a fast one.
class History
{
public:
  History() = default;

  /// `values` are those at the steps from `first` on.
  History(const Vector& values, Index first);

  double Before() const { return this->Initial; }

  /// What a passage of unit gain delivers between two times, less Before(); then its derivatives,
  /// as in Taps.
  CoarseCurves Deliver(const Passage& passage, int terms, double begin, double end) const;

  /// What arrives at increasing `times`, with the gain and with Before().
  Vector Arriving(const Passage& passage, const Eigen::ArrayXd& times) const;

private:
  struct Resolution
  {
    Eigen::VectorXf Rise;
    Index First = 0;

    Eigen::VectorXf Stretch(Index begin, Index count) const;
  };

  int LevelFor(const Passage& passage) const;

  double Initial = 0;
  std::vector<Resolution> Levels;
};

} // namespace multiscale
