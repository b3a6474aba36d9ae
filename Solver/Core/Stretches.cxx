// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Core/Stretches.h"

#include <algorithm>
#include <cmath>

namespace multiscale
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

} // namespace multiscale
