// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Simulate/Darcy.h"

namespace multiscale
{

/// A concentration that a flow carries and disperses, by explicit finite volumes. The scheme is
/// linear, conserves mass, stays positive and is of second order along the axes. Water that enters
/// through a side is clean.
class Tracer
{
public:
  /// Starts clean. Spreads at the rate `diffusivity + dispersivity * speed`.
  Tracer(const Flow& flow, double diffusivity, double dispersivity);

  /// For the steps from now on.
  void SetFlow(const Flow& flow);

  /// Advances by one unit of time.
  void Step();

  float& At(Cell cell) { return this->Now(cell.X + 1, cell.Y + 1); }

  /// The mass in the aquifer.
  double Mass() const;

  /// The mass that has left through its sides.
  double Outflow() const { return this->Lost; }

private:
  /// The share of a cell's content that crosses each face in one substep, with and against the
  /// axis.
  struct Crossing
  {
    Field Forward;
    Field Backward;
  };

  void Cross(const Field& velocity, Crossing& crossing) const;
  void SetShares(const Flow& flow);
  void Substep();

  float Diffusivity;
  float Dispersivity;
  Index Width;
  Index Height;
  int Substeps = 1;
  Crossing AlongX;
  Crossing AlongY;
  Field Staying;

  /// With a ring of clean cells around them.
  Field Now;
  Field Next;
  double Lost = 0;
};

} // namespace multiscale
