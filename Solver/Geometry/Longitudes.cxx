// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Geometry/Longitudes.h"

#include <cmath>

namespace multiscale
{
namespace
{

using Longitudes = Eigen::Array<double, 1, Eigen::Dynamic>;

double Span(const Longitudes& longitudes)
{
  return longitudes.maxCoeff<Eigen::PropagateNumbers>() -
    longitudes.minCoeff<Eigen::PropagateNumbers>();
}

} // namespace

Points InOnePiece(Points positions)
{
  const Longitudes given = positions.row(0);
  // Less than half the Earth lies within the range from -180 to 180, or that from 0 to 360.
  for (const double west : { -180.0, 0.0 })
  {
    const Longitudes moved = given - 360 * ((given - west) / 360).floor();
    if (given.size() > 0 && Span(given) > 180 && Span(moved) < 180)
    {
      positions.row(0) = moved;
      break;
    }
  }
  return positions;
}

} // namespace multiscale
