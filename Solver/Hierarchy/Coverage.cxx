// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Coverage.h"

#include "Solver/Parallel/Distribute.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

Stretches UsableRows(const Eigen::Ref<const Eigen::VectorXf>& series, int lags, Stretch heldOut)
{
  Stretches usable;
  for (const Stretch part :
    { Stretch{ 0, heldOut.Begin }, Stretch{ heldOut.End, int(series.size()) } })
  {
    int lastEnd = part.Begin - LongestBridge - 1;
    int firstWithPast = 0;
    for (const Stretch stretch : PresentRows(series, part))
    {
      if (stretch.Begin - lastEnd > LongestBridge)
      {
        firstWithPast = stretch.Begin + lags;
      }
      if (std::max(stretch.Begin, firstWithPast) < stretch.End)
      {
        usable.push_back({ std::max(stretch.Begin, firstWithPast), stretch.End });
      }
      lastEnd = stretch.End;
    }
  }
  return usable;
}

float Persistence(const Eigen::Ref<const Eigen::VectorXf>& series)
{
  double product = 0, square = 0;
  for (Index row = 1; row < series.size(); ++row)
  {
    const float pair = series(row) * series(row - 1);
    product += std::isnan(pair) ? 0 : pair;
    square += std::isnan(pair) ? 0 : series(row - 1) * series(row - 1);
  }
  return square > 0 ? std::clamp(product / square, -1.0, 1.0) : 0;
}

void ForecastGaps(Eigen::Ref<Eigen::VectorXf> series, float persistence)
{
  for (Index row = 0; row < series.size(); ++row)
  {
    if (std::isnan(series(row)))
    {
      // The cut-off keeps long gaps from decaying through the slow subnormal numbers.
      const float last = row > 0 ? series(row - 1) : 0;
      series(row) = std::abs(last) > 1e-10F ? persistence * last : 0;
    }
  }
}

void ForecastGaps(Eigen::Ref<Eigen::VectorXf> series)
{
  if (std::isnan(series.sum()))
  {
    ForecastGaps(series.head(series.size()), Persistence(series));
  }
}

Coverage::Coverage(
  const Eigen::Ref<const Series>& values, int lags, Stretch heldOut, const Holdings& held)
  : Usable(ForEachSite(held, values.cols(),
      [&](Index column) { return UsableRows(values.col(column), lags, heldOut); }))
  , Lacking(this->Usable.size())
  , Share(this->Usable.size())
{
  this->Observed = Union(this->Usable, values.rows(), 0);
  this->Latent = Union({ this->Observed }, values.rows(), LongestBridge);
  this->Samples = std::max<Index>(CountRows(this->Latent), 1);
  for (Index site = 0; site < this->Share.size(); ++site)
  {
    this->Lacking[site] = Without(this->Observed, this->Usable[site]);
    this->Share(site) = CountRows(this->Usable[site]) / this->Samples;
  }
}

} // namespace multiscale
