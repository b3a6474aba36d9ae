// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Field/MapFrame.h"

#include "Solver/Geometry/Positions.h"

#include <cmath>
#include <vector>

namespace multiscale
{

MapFrame::MapFrame(const Points& positions, bool geographic)
  : Geographic(geographic)
{
  std::vector<Eigen::Vector3d> known;
  for (const auto position : positions.colwise())
  {
    if (position.allFinite())
    {
      known.emplace_back(position);
    }
  }
  if (known.empty())
  {
    return;
  }
  // Offsets from one site keep a network across the date line whole.
  this->Origin = known[0];
  Eigen::Vector3d mean = Eigen::Vector3d::Zero();
  for (const Eigen::Vector3d& position : known)
  {
    mean += this->ToMap(position) / known.size();
  }
  this->Origin += mean;
  if (geographic)
  {
    constexpr double degree = EarthRadius * Pi / 180;
    this->Units << degree * std::cos(this->Origin.y() * Pi / 180), degree, 1;
  }
  double radius = 0;
  for (const Eigen::Vector3d& position : known)
  {
    radius = std::max(radius, this->ToMap(position).norm());
  }
  this->Size = radius > 0 ? 2 * radius : 1;
}

Eigen::Vector3d MapFrame::ToMap(const Eigen::Vector3d& position) const
{
  Eigen::Vector3d offset = position - this->Origin;
  offset.x() = this->Geographic ? std::remainder(offset.x(), 360) : offset.x();
  return offset.cwiseProduct(this->Units) / this->Size;
}

Eigen::Vector3d MapFrame::FromMap(const Eigen::Vector3d& place) const
{
  return this->Origin + this->Size * place.cwiseQuotient(this->Units);
}

} // namespace multiscale
