// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Settled.h"

#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Filtering.h"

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
  CentreFrom(0, rest.Values);
  return rest;
}

Series Unsettled(const Series& series, Index steps)
{
  Series padded = Series::Zero(steps, series.cols());
  padded.bottomRows(series.rows()) = series;
  return padded;
}

} // namespace multiscale
