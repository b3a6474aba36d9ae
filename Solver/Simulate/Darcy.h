// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Simulate/Geology.h"

namespace multiscale
{

/// The velocity through each face of a grid. AlongX(x, y) is that through the left face of cell
/// (x, y), and AlongY(x, y) that through its lower face.
struct Flow
{
  Field AlongX;
  Field AlongY;

  /// At the centres of the cells.
  Field VelocityX() const;
  Field VelocityY() const;
};

/// The pressure on each face of the left and the right side. The other two sides are closed.
struct Loading
{
  Vector Left;
  Vector Right;
};

/// The steady flow of the paper's equations 5 and 6 under each loading, by finite volumes.
std::vector<Flow> SolveDarcy(const Field& permeability, const std::vector<Loading>& loadings);

} // namespace multiscale
