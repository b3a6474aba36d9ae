// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Core/Types.h"
#include "Solver/Summary.h"

namespace multiscale
{

/// The values of one setting that cross-validation may try: Start times powers of Ratio.
struct Ladder
{
  std::string Setting;
  double Start = 1;
  double Ratio = 2;
  double Lowest = 0;
  double Highest = std::numeric_limits<double>::infinity();
};

/// To three digits, so that entering what the summary prints repeats the fit.
double RoundForSummary(double value);

/// Steps down the ladder, or else up, for as long as the mean of the folds' errors falls. Returns
/// the best value, and adds each that it tried to the summary's validation curve. `accept` follows
/// each call of `foldErrors` that beats all before it.
double Climb(const Ladder& ladder, const std::function<Vector(double)>& foldErrors,
  const std::function<void()>& accept, Monitor& monitor, Summary& summary);

} // namespace multiscale
