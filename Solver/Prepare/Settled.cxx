// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Settled.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Statistics/Filtering.h"

namespace multiscale
{

PreparedRecord Settled(const PreparedRecord& record, Index first)
{
  const Index steps = record.Values.rows() - first;
  PreparedRecord rest{ Series(steps, record.Values.cols()), record.Mean, record.Scale, record.Sites,
    record.Positions, record.Forcing.bottomRows(record.Forcing.cols() > 0 ? steps : 0),
    record.StartTime + first * record.TimeStep, record.TimeStep };
  ParallelFor(rest.Values.cols(),
    [&](Index site) { rest.Values.col(site) = Centred(record.Values.col(site).tail(steps)); });
  return rest;
}

Series Unsettled(const Series& series, Index steps)
{
  Series padded = Series::Zero(steps, series.cols());
  padded.bottomRows(series.rows()) = series;
  return padded;
}

} // namespace multiscale
