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

Whitener FitWhitenerToSeries(const SignalView& series, int maximumOrder, Signal added)
{
  added.conservativeResizeLike(Signal::Zero(maximumOrder + 1));
  if (!std::isnan(series.sum()))
  {
    return FitWhitener(Autocorrelate(series, maximumOrder) / series.size() + added, series.size());
  }
  // Averages of products over different pairs would be far rougher than a smooth series is, so the
  // autocovariances come from the mean squares of the changes.
  Signal autocovariance = Signal::Constant(maximumOrder + 1, MeanSquare(series));
  double fewest = series.size();
  for (Index lag = 1; lag <= maximumOrder; ++lag)
  {
    const Index pairs = std::max<Index>(series.size() - lag, 0);
    const Signal changes = series.tail(pairs) - series.head(pairs);
    const float known = Presence(changes).sum();
    autocovariance(lag) = known > 0 ? autocovariance(0) - MeanSquare(changes) / 2 : 0;
    fewest = std::min<double>(fewest, known);
  }
  return FitWhitener(autocovariance + added, fewest);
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
