// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/SourceModel.h"
#include "Solver/Transport/Sources/Curves/CurveFit.h"

namespace multiscale
{

/// What a site's curve says about the field. The curve's fit is Gaussian in its feeds' coordinates,
/// so the departures can be integrated out, and the samples are not needed again.
struct Testimony
{
  Testimony(const CurveFit& fit, const FlowField& field, const std::vector<Source>& sources,
    const Eigen::Vector3d& place);

  const CurveFit* Fit;
  std::vector<Route> Routes;

  /// The residuals are Slopes * (the coordinates that the field gives) + Offsets.
  Matrix Slopes;
  Vector Offsets;
};

/// The field's fit as a least-squares problem. Its parameters are the field's, then so many for
/// each source.
struct FieldProblem
{
  enum SourceParameter
  {
    LogRadius,
    LogStrength,
    East,
    North,
    Earlier, ///< The steps by which the history must begin earlier.
    PerSource
  };

  Index Rows() const;
  void Evaluate(
    const Vector& parameters, Eigen::Ref<Vector> residuals, Eigen::Map<Matrix>* jacobian) const;

  const FlowField& Field;
  const std::vector<Source>& Sources;
  std::vector<Testimony> Sites;

  /// The parameters that may move, among all, with their priors.
  Vector Start;
  std::vector<Index> Free;
  Vector Mean;
  Vector Deviation;
};

/// A passage from a history that begins so many steps earlier, and is as much less dispersed.
Passage Prolonged(Passage passage, double steps);

} // namespace multiscale
