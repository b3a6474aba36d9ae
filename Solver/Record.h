// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Samples.h"
#include "Solver/Parallel/Holdings.h"

#include <memory>
#include <string>
#include <vector>

namespace multiscale
{

/// Measurements at fixed sites, as they come.
struct Record
{
  /// One row per time, one column per site, NaN where missing. Shared, because it can be large.
  std::shared_ptr<const RowMatrix> Values;

  /// Increasing, and not necessarily evenly.
  Vector Times;

  /// Per site, the samples as they were taken, on the axis of Times. Empty unless putting them on
  /// the rows of Values has moved, merged or interpolated some.
  std::vector<Samples> AsSampled;

  /// The unit of Times, such as "hours". Empty if unknown.
  std::string TimeUnit;

  /// x, y and z; or, if Geographic, degrees east, degrees north and metres up.
  Points Positions;
  bool Geographic = false;

  /// One per site. Sites without names go by their numbers.
  std::vector<std::string> Names;

  /// Series that belong to no site, such as rain: one row per time, one column per name.
  Matrix Forcing;
  std::vector<std::string> ForcingNames;

  /// If the sites are spread over ranks, Values has the columns of this rank's alone.
  Holdings Held;
};

/// A known release of tracer, at a time in the record's unit.
struct Injection
{
  std::string Site;
  double Time = 0;
  double Mass = 0;
  double Duration = 0;

  /// In the record's coordinates. NaN takes the site's; NaN in z alone spans all depths.
  double X = Missing;
  double Y = Missing;
  double Z = Missing;

  /// The line of the log, for messages. Zero if there is no file.
  int Row = 0;
};

template <typename Archive>
void Fields(Archive& archive, Injection& injection)
{
  archive(injection.Site, injection.Time, injection.Mass, injection.Duration, injection.X,
    injection.Y, injection.Z, injection.Row);
}

} // namespace multiscale
