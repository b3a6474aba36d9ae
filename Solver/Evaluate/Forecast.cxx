// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Forecast.h"

#include "Solver/Evaluate/Recursion.h"
#include "Solver/Hierarchy/Innovations.h"

#include <cmath>

namespace multiscale
{

Forecasts Forecast(const Model& model, const Eigen::Ref<const Series>& values, int horizon)
{
  const Recursion recursion(model.ComponentsDriveSites ? InnovationsForm(model) : model.Local);
  const Index lags = recursion.Lags(), nodes = recursion.Order().size(), sites = values.cols();
  Forecasts forecasts{ Series(values.rows(), sites),
    Series::Constant(horizon > 0 ? values.rows() : 0, sites, NAN), recursion.Lags() };
  Series state = Series::Zero(lags + values.rows(), nodes), ahead(lags + horizon, nodes);
  Eigen::VectorXf past(nodes);
  for (Index row = 0, now = lags; row < values.rows(); ++row, ++now)
  {
    if (horizon > 0 && row % horizon == 0 && row + horizon <= values.rows())
    {
      ahead << state.middleRows(row, lags), Series::Zero(horizon, nodes);
      recursion.Run(ahead, lags, ahead.rows());
      forecasts.MultiStep.row(row + horizon - 1) = ahead.bottomLeftCorner(1, sites);
    }
    // Within the step, a forecast may use only other forecasts.
    for (const int node : recursion.Order())
    {
      past(node) = recursion.FromPast(state, now, node);
      state(now, node) = past(node) + recursion.FromPresent(state, now, node);
    }
    forecasts.OneStep.row(row) = state.row(now).head(sites);
    for (const int node : recursion.Order())
    {
      const bool measured = node < sites && !std::isnan(values(row, node));
      state(now, node) =
        measured ? values(row, node) : past(node) + recursion.FromPresent(state, now, node);
    }
  }
  return forecasts;
}

} // namespace multiscale
