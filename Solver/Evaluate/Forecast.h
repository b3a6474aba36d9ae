// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Model.h"

namespace multiscale
{

/// Forecasts of standardised series from their past alone, laid out as those series. A missing
/// value is replaced by its own forecast, and the time before the first row by the mean.
struct Forecasts
{
  Series OneStep;

  /// From `horizon` steps before. Only every `horizon`th row has one; the others are missing.
  Series MultiStep;

  /// The longest lag of the model. Earlier rows lack part of their past.
  int Lags = 0;
};

/// A `horizon` of zero leaves MultiStep empty.
Forecasts Forecast(const Model& model, const Eigen::Ref<const Series>& values, int horizon = 0);

} // namespace multiscale
