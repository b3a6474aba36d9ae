// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Types.h"

namespace multiscale
{

/// A flat map about the sites, on which they span about one unit. Fits on it depend on neither the
/// origin nor the unit of the record's coordinates.
struct MapFrame
{
  MapFrame() = default;

  /// Positions that are not finite do not count.
  MapFrame(const Points& positions, bool geographic);

  Eigen::Vector3d ToMap(const Eigen::Vector3d& position) const;
  Eigen::Vector3d FromMap(const Eigen::Vector3d& place) const;

  Eigen::Vector3d Origin = Eigen::Vector3d::Zero();

  /// The length of one unit of each coordinate, and of the map: in metres if Geographic.
  Eigen::Vector3d Units = Eigen::Vector3d::Ones();
  double Size = 1;
  bool Geographic = false;
};

template <typename Archive>
void Fields(Archive& archive, MapFrame& frame)
{
  archive(frame.Origin, frame.Units, frame.Size, frame.Geographic);
}

} // namespace multiscale
