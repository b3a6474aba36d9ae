// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Samples.h"
#include "Solver/Core/Types.h"

#include <cmath>
#include <vector>

namespace multiscale
{

/// Evenly spaced times. Each owns the cell of half a step to either side.
struct TimeGrid
{
  double Start = 0;
  double Step = 1;
  Index Count = 0;

  /// In steps. A sample this near to a grid time counts as taken at that time.
  static constexpr double Tolerance = 0.25;

  double Time(Index cell) const { return this->Start + cell * this->Step; }

  /// It may lie outside the grid. The nudge keeps rounding from splitting ties both ways.
  double Cell(double time) const
  {
    return std::floor((time - this->Start) / this->Step + 0.500001);
  }

  /// From the nearest grid time, in steps.
  double Offset(double time) const { return (time - this->Start) / this->Step - this->Cell(time); }

  /// Whether each time has a grid time to itself, in order, so that nothing needs resampling.
  bool Holds(const std::vector<double>& times) const;
};

/// What makes a step a round number.
enum class TimeScale
{
  Decimal,
  Seconds ///< Whole days, hours, minutes or seconds.
};

/// The roundest number within `slack` of a positive `step`.
double RoundStep(double step, double slack, TimeScale scale);

/// The interval at which increasing times were meant to be taken, whatever their gaps and jitter.
/// Zero for fewer than two times.
double UsualStep(const std::vector<double>& times, TimeScale scale = TimeScale::Decimal);

/// Removes and returns the few increasing times that lie far before or after all others, as a
/// mistyped year or a clock that was reset leaves them: more than five spans and `leastGap` away.
std::vector<double> RemoveStrayTimes(std::vector<double>& times, double leastGap);

/// The grid over increasing times that meets most of them. Throws Error if, for that many sites,
/// it would be past a limit or nearly empty.
TimeGrid CoveringGrid(const std::vector<double>& times, double step, Index sites);

/// A cell takes the mean of its samples. If it has none or one, and that is off its time, it takes
/// the line between the samples to either side, but never across more than one and a half steps.
Vector Resample(const Samples& samples, const TimeGrid& grid);

} // namespace multiscale
