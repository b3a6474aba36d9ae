// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

/// The numbers that a report quotes of one curve. Times count from the release, and are missing
/// where the event never happens.
struct Breakthrough
{
  double Peak = 0;
  double PeakTime = Missing;

  /// The area under the curve. Times a discharge, it is the mass that passes.
  double Exposure = 0;

  /// The first step by which 5% of the area has passed. Negative values count by their magnitude.
  double ArrivalTime = Missing;

  /// When the curve first exceeds the limit, and for how long in all.
  double LimitTime = Missing;
  double TimeAboveLimit = 0;
};

/// Each value of `curve` stands for one whole step.
Breakthrough DescribeCurve(const Eigen::Ref<const Vector>& curve, double timeStep, double limit);

} // namespace multiscale
