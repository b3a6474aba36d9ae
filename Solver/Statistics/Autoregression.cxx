// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/Autoregression.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

Whitener FitWhitener(const SignalView& autocovariance, double samples)
{
  // A trace of white noise keeps noiseless series within single precision.
  double variance = std::max<double>(autocovariance(0), 1e-12) * (1 + 1e-5);
  double leastCriterion = samples * std::log(variance);
  Whitener best{ Signal::Ones(1), variance };
  Vector taps = Vector::Unit(autocovariance.size(), 0);
  for (Index order = 1; order < autocovariance.size(); ++order)
  {
    const double reflection =
      -taps.head(order).dot(autocovariance.segment(1, order).reverse().cast<double>()) / variance;
    if (!(std::abs(reflection) < 1))
    {
      break; // Averages over gaps need not be positive definite.
    }
    taps.head(order + 1) += reflection * taps.head(order + 1).reverse().eval();
    variance *= 1 - reflection * reflection;
    const double criterion = samples * std::log(variance) + 2.0 * order;
    if (criterion < leastCriterion)
    {
      leastCriterion = criterion;
      best = { taps.head(order + 1).cast<float>(), variance };
    }
  }
  return best;
}

Whitener FitWhitenerToSeries(const SignalView& series, int maximumOrder)
{
  if (!std::isnan(series.sum()))
  {
    return FitWhitener(Autocorrelate(series, maximumOrder) / series.size(), series.size());
  }
  const Signal pairs = Autocorrelate(Presence(series), maximumOrder).cwiseMax(1);
  return FitWhitener(
    Autocorrelate(ZeroFilled(series), maximumOrder).cwiseQuotient(pairs), pairs.minCoeff());
}

Signal Innovate(const SignalView& series, const SignalView& taps)
{
  const Index order = taps.size() - 1;
  Signal errors = Filter(series, taps), filled = series;
  for (Index t = 0, missed = order + 1, unsure = 0; t < series.size(); ++t)
  {
    if (std::isnan(errors(t)) || std::isnan(series(t)))
    {
      float prediction = 0;
      for (Index lag = std::min(t, order); lag > 0; --lag)
      {
        prediction -= taps(lag) * filled(t - lag);
      }
      filled(t) = std::isnan(series(t)) ? prediction : series(t);
      errors(t) = series(t) - prediction;
    }
    unsure = missed > order ? order : unsure - 1;
    if (unsure > 0)
    {
      errors(t) *= 0;
    }
    missed = std::isnan(series(t)) ? missed + 1 : 0;
  }
  return errors;
}

bool IsStable(const SignalView& taps)
{
  Vector lower = taps.cast<double>();
  for (Index order = taps.size() - 1; order > 0; --order)
  {
    const double reflection = lower(order);
    if (!(std::abs(reflection) < 1))
    {
      return false;
    }
    lower = ((lower - reflection * lower.reverse()) / (1 - reflection * reflection)).eval();
    lower.conservativeResize(order);
  }
  return true;
}

} // namespace multiscale
