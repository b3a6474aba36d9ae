// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Geometry/Positions.h"

#include <cmath>

namespace multiscale
{

Points CartesianPositions(const Points& positions, bool geographic)
{
  Points result = positions;
  if (geographic)
  {
    for (auto point : result.colwise())
    {
      const double east = point.x() * Pi / 180;
      const double north = point.y() * Pi / 180;
      const double radius = EarthRadius + point.z();
      point << std::cos(north) * std::cos(east), std::cos(north) * std::sin(east), std::sin(north);
      point *= radius;
    }
  }
  const Eigen::Vector3d centre = result.rowwise().mean();
  return result.colwise() - centre;
}

} // namespace multiscale
