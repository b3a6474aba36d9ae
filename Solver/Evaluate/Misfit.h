// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

namespace multiscale
{

// Each of these is the root of the summed squared errors over the summed squared values, for
// standardised series with gaps. It is Missing if no value can be compared.

/// Of equation 1 itself: the sites' noise that is left once x has been fitted to these values.
double TrainingError(const Model& model, const Eigen::Ref<const Series>& values);

/// Appendix G: of the closest series that the model can produce with no noise at the sites. Its
/// first steps are free and, at the price of lambda 0, so is x.
double SmoothingError(const Model& model, const Eigen::Ref<const Series>& values);

/// What the two above miss of each value. Missing where they compare none.
Series TrainingMisses(const Model& model, const Eigen::Ref<const Series>& values);
Series SmoothingMisses(const Model& model, const Eigen::Ref<const Series>& values);

/// The root of the summed squares of `misses` over those of the values that they are of.
double RelativeError(const Series& misses, const Eigen::Ref<const Series>& values);

/// The paper's own measure: the sum over the steps of the norm of `misses`, over that of the signal
/// `mean + scale * values`. Both are in the record's units.
double SummedNormError(const Series& misses, const Eigen::Ref<const Series>& values,
  const Vector& mean, const Vector& scale);

struct ForecastErrors
{
  double OneStep = Missing;
  double MultiStep = Missing;
};

/// Of forecasts from the past alone, one step and `horizon` steps ahead.
ForecastErrors ForecastError(
  const Model& model, const Eigen::Ref<const Series>& values, int horizon);

} // namespace multiscale
