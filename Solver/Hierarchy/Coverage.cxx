// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Coverage.h"

#include "Solver/Core/Distribute.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

Stretches PresentRows(const Eigen::Ref<const Eigen::VectorXf>& series, Stretch part)
{
  if (!std::isnan(series.segment(part.Begin, part.Size()).sum()))
  {
    return { part };
  }
  Stretches stretches;
  for (int row = part.Begin; row < part.End; ++row)
  {
    if (std::isnan(series(row)))
    {
      continue;
    }
    if (stretches.empty() || stretches.back().End != row)
    {
      stretches.push_back({ row, row });
    }
    ++stretches.back().End;
  }
  return stretches;
}

Stretches Union(const std::vector<Stretches>& sets, int rows, int bridge)
{
  std::vector<int> reach(rows, 0);
  for (const Stretches& stretches : sets)
  {
    for (const Stretch stretch : stretches)
    {
      reach[stretch.Begin] = std::max(reach[stretch.Begin], stretch.End);
    }
  }
  Stretches joined;
  for (int row = 0; row < rows; ++row)
  {
    if (reach[row] == 0)
    {
      continue;
    }
    if (joined.empty() || row > joined.back().End + bridge)
    {
      joined.push_back({ row, row });
    }
    joined.back().End = std::max(joined.back().End, reach[row]);
  }
  return joined;
}

} // namespace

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

Index CountRows(const Stretches& stretches)
{
  Index count = 0;
  for (const Stretch stretch : stretches)
  {
    count += stretch.Size();
  }
  return count;
}

Stretches Within(const Stretches& stretches, Stretch range)
{
  Stretches inside;
  for (const Stretch stretch : stretches)
  {
    const Stretch part{ std::max(stretch.Begin, range.Begin), std::min(stretch.End, range.End) };
    if (part.Size() > 0)
    {
      inside.push_back(part);
    }
  }
  return inside;
}

Stretch FoldRows(Index rows, Index fold, Index folds)
{
  return { static_cast<int>(rows * fold / folds), static_cast<int>(rows * (fold + 1) / folds) };
}

Stretches Without(const Stretches& whole, const Stretches& part)
{
  Stretches rest;
  auto next = part.begin();
  for (Stretch stretch : whole)
  {
    for (; next != part.end() && next->Begin < stretch.End; ++next)
    {
      if (next->Begin > stretch.Begin)
      {
        rest.push_back({ stretch.Begin, next->Begin });
      }
      stretch.Begin = next->End;
    }
    if (stretch.Size() > 0)
    {
      rest.push_back(stretch);
    }
  }
  return rest;
}

void KeepRows(Eigen::Ref<Series> values, const Stretches& stretches)
{
  for (auto column : values.colwise())
  {
    float* from = column.data();
    for (const Stretch stretch : stretches)
    {
      std::fill(from, column.data() + stretch.Begin, 0.0F);
      from = column.data() + stretch.End;
    }
    std::fill(from, column.data() + column.size(), 0.0F);
  }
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
