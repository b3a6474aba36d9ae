// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

#include <vector>

namespace multiscale
{

struct Interval
{
  double Lower = Missing;
  double Upper = Missing;
};

/// The interval that holds a further sample with probability `level`, and misses it as often on
/// either side. Missing if there are no samples.
Interval CentralInterval(std::vector<float> samples, double level);

/// CentralInterval at every step of many curves, of which it keeps only the few extreme values.
class Band
{
public:
  /// For `count` curves of `steps` values. Those that are never added count as zero.
  Band(Index steps, Index count, double level);

  /// The result does not depend on the order in which curves are added.
  void Add(const Eigen::Ref<const Eigen::ArrayXf>& curve);

  /// Writes both limits of the band.
  void Finish(Eigen::Ref<Vector> lower, Eigen::Ref<Vector> upper);

  /// The memory that it takes once a curve has been added.
  double Bytes() const;

private:
  Index Steps;
  Index Outstanding;
  double Rank;

  /// Column k holds each step's k-th lowest value, and k-th lowest negated value.
  Eigen::ArrayXXf Lowest;
  Eigen::ArrayXXf Highest;
};

} // namespace multiscale
