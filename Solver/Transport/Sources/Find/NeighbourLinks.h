// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Transport/Sources/Curves/CurveFit.h"
#include "Solver/Transport/Sources/Curves/Observations.h"

namespace multiscale
{

/// A first look at a record: which site's curve is a delayed copy of which neighbour's. Such links
/// also run across the flow, so they give only a start.
class NeighbourLinks
{
public:
  /// Keeps a reference to `observed`.
  NeighbourLinks(const Observations& observed, Monitor& monitor);

  /// The sites whose curves no earlier neighbour explains, the strongest first. There is one at
  /// least, if any site has a signal.
  std::vector<int> Unexplained() const;

  /// Whether a fit leaves quick changes that only an input at its site explains.
  bool HasQuickInput(const CurveFit& fit) const;

  /// Of any passage from `from` to a site, before a flow field is known.
  Expectation Expect(const Eigen::Vector3d& from, int site) const;

  /// The same, bounded to what one well can pass on to another.
  Expectation ExpectOfWell(int source, int site) const;

  /// The mean direction of the links, and their usual speed in lengths of the map per step.
  double Heading = 0;
  double Speed = 0;

private:
  struct Link
  {
    int Site = 0;
    ShapeScan::Match Best;
    double Total = 1; ///< The target's sum of squares.

    double Gain(double most) const;
    double Share(double most) const { return this->Best.Benefit(this->Gain(most)) / this->Total; }
  };

  /// Whether the link explains its target better than the reverse link explains its source.
  bool Leads(int source, const Link& link) const;
  void MeasureFlow();
  double Downstream(const Eigen::Vector2d& offset) const;

  const Observations& Observed;

  /// For each site, the links from it to its neighbours. Each has its reverse.
  std::vector<std::vector<Link>> From;
};

/// A site is a source if others leave this share of its curve unexplained.
constexpr double SourceShare = 0.3;

} // namespace multiscale
