// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Monitor.h"
#include "Solver/Field/SourceModel.h"
#include "Solver/Transport/Sources/Curves/CurveFit.h"
#include "Solver/Transport/Sources/Curves/Observations.h"

namespace multiscale
{

/// Learns the flow field from the passages of all sites, and how far a passage departs from it.
class FieldFit
{
public:
  /// Starts from a uniform flow, and gives the sources the usual radius. Keeps a reference to
  /// `observed`.
  FieldFit(
    const Observations& observed, double heading, double speed, std::vector<Source>& sources);

  Expectation Expect(const Source& source, int site) const;

  /// Also moves each source's radius and strength, and the place of an inferred one. Returns for
  /// each source by how many steps its history must begin earlier for that. `fits` must have been
  /// refined under this field's expectations.
  Vector Refit(std::vector<Source>& sources, const std::vector<CurveFit>& fits, Monitor& monitor);

  /// Twice the negative logarithm of how likely the field and the passages are together, on one
  /// scale for all attempts at a record.
  double Surprise(const std::vector<CurveFit>& fits) const;

  /// Whether passages depart so much that the field says nothing about them, or it is no aquifer's.
  bool IsUseless() const;

  /// How far upstream a point would have to lie to give a plume as wide as this source's.
  double Lead(const Source& source) const;

  /// How much wider than a usual release a source at a site is. Sources are thought alike, so half
  /// of its own departure counts.
  double Widening(const Source& source) const;

  FlowField Field;

  /// The standard deviation of the departures in a feed's coordinates: as last measured, and as the
  /// next round will take it.
  Eigen::Array3d Measured = Eigen::Array3d::Zero();
  Eigen::Array3d Departure{ 0.8, 0.5, 0.5 };

  /// Of the posterior: the field's parameters, then those of each source.
  Matrix Precision;

private:
  void MeasureDepartures(const std::vector<CurveFit>& fits, double freedom);

  const Observations* Observed;
  Vector Usual;
};

} // namespace multiscale
