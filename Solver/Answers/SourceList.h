// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Answers/Estimate.h"
#include "Solver/Model/Model.h"
#include "Solver/Record.h"

namespace multiscale
{

/// One source, in the coordinates and the units of the record.
struct SourceReport
{
  std::string Name;
  Source::Kind Known = Source::Kind::Sampled;
  Eigen::Vector3d Position = Eigen::Vector3d::Zero();

  /// It lies within this distance with 90%. Infinite if the record cannot place it.
  double PositionRadius = 0;

  /// Its part of all tracer that the sites have seen.
  double Share = 0;

  /// Of one that began before the record can see, only Upper is known.
  Estimate StartTime;

  /// At SourceList::Times: the concentration there or, if it is logged, the mass per unit of time.
  Vector History;

  /// What the record cannot tell about it, in sentences. Empty if nothing.
  std::string Note;
};

struct SourceList
{
  Vector Times;
  std::vector<SourceReport> Sources; ///< The strongest first.
};

/// `log` is the injection log of the fit. Throws Error.
SourceList ListSources(const Model& model, const std::vector<Injection>& log);

} // namespace multiscale
