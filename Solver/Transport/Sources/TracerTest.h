// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Transport/Search/Knowledge.h"
#include "Solver/Transport/Select/Linearisation.h"
#include "Solver/Transport/Sources/Curves.h"

namespace multiscale
{

/// Fits the links of a field test: a few releases, and one breakthrough curve per site.
///
/// Almost any early curve explains any later one, so the prior does much of the work. A source is
/// near, the speed and the dispersion are those of the whole test, and the flow seldom turns.
class TracerTest
{
public:
  /// It keeps references to all three.
  TracerTest(const std::vector<Curve>& curves, const Points& positions, const ShapeGrid& grid);

  /// Of each pool, the few nearest sites that the tracer reached earlier.
  std::vector<SourcePool> Narrow(const std::vector<SourcePool>& pools) const;

  std::vector<TargetFit> Fit(const std::vector<SourcePool>& pools, Monitor& monitor) const;

  Residuals ResidualsOf(int target, const TargetFit& fit) const;

  /// The curves at unit area, so that a gain is the share of its target that a link explains.
  Series Values;

  /// Values times Scale is in the units of the series.
  Vector Scale;

private:
  const std::vector<Curve>& Curves;
  const Points& Positions;
  const ShapeGrid& Grid;
};

} // namespace multiscale
