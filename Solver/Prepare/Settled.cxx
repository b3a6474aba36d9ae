// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Settled.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Filtering.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

void CentreFrom(Index first, Series& values)
{
  auto rest = values.bottomRows(values.rows() - first);
  ParallelFor(rest.cols(), [&](Index site) { rest.col(site) = Centred(rest.col(site)); });
}

PreparedRecord Settled(const PreparedRecord& record, Index first)
{
  const Index steps = record.Values.rows() - first;
  PreparedRecord rest{ record.Values.bottomRows(steps), record.Held, record.Mean, record.Scale,
    record.Sites, record.Positions,
    record.Forcing.bottomRows(record.Forcing.cols() > 0 ? steps : 0),
    record.StartTime + first * record.TimeStep, record.TimeStep };
  Vector means = Vector::Zero(rest.Values.cols()), deviations = means;
  ParallelFor(rest.Values.cols(),
    [&](Index column)
    {
      auto series = rest.Values.col(column);
      means(column) = ZeroFilled(series).cast<double>().sum() /
        std::max(Presence(series).cast<double>().sum(), 1.0);
      series.array() -= static_cast<float>(means(column));
      // What is left of a series that only moves during the start-up is rounding error.
      const double deviation = std::sqrt(MeanSquare(series));
      deviations(column) = deviation > 1e-5 ? deviation : 1;
      series /= static_cast<float>(deviations(column));
    });
  rest.Mean += rest.Scale.cwiseProduct(Join(rest.Held, means));
  rest.Scale.array() *= Join(rest.Held, deviations).array();
  return rest;
}

Series Unsettled(const Series& series, Index steps)
{
  Series padded = Series::Zero(steps, series.cols());
  padded.bottomRows(series.rows()) = series;
  return padded;
}

} // namespace multiscale
