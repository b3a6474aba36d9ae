// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Sources/Curves/CurveFit.h"

namespace multiscale
{

/// A CurveFit as a least-squares problem. Its parameters are the background, the level before the
/// record, and then for each feed its coordinates and, if it has a tail, two for that.
class CurveProblem
{
public:
  /// Keeps references to both.
  CurveProblem(const CurveFit& fit, const std::vector<Input>& inputs);

  Index Rows() const;

  /// With `result`, it also sets the feeds, the background and the fitted curve of that.
  void Evaluate(const Vector& parameters, Eigen::Ref<Vector> residuals,
    Eigen::Map<Matrix>* jacobian, CurveFit* result = nullptr) const;

private:
  const CurveFit& Start;
  const std::vector<Input>& Inputs;
  Eigen::ArrayXd Roots; ///< Of the weights.

  /// What still arrives from before the record, for one standard deviation of the inputs then.
  Eigen::ArrayXd Remnant;
};

Vector ParametersOf(const CurveFit& fit);

/// Where each feed's parameters start, and where the last end.
std::vector<Index> ParameterOffsets(const CurveFit& fit);

Passage PassageAt(const Feed& feed, const double* parameters);

} // namespace multiscale
