// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Prepare/Arrange.h"

#include "Solver/Geometry/Neighbours.h"
#include "Solver/Prepare/Limits.h"

#include <numeric>
#include <utility>

namespace multiscale
{
namespace
{

std::vector<int> AllSites(const PreparedRecord& record)
{
  std::vector<int> sites(record.Sites.size());
  std::iota(sites.begin(), sites.end(), 0);
  return sites;
}

PreparedRecord SpreadInOrder(PreparedRecord record, const std::vector<int>& order)
{
  const Eigen::PermutationMatrix<Eigen::Dynamic> permutation(
    Eigen::VectorXi::Map(order.data(), order.size()));
  const Holdings even = Holdings::Even(order.size());
  if (even.IsWhole())
  {
    record.Values = record.Values * permutation; // Eigen does this in place.
  }
  else
  {
    const auto own = order.begin() + even.First();
    record.Values = record.Held.Collect(record.Values, { own, own + even.Count(order.size()) });
  }
  record.Held = even;
  record.Positions = record.Positions * permutation;
  record.Mean = record.Mean(order).eval();
  record.Scale = record.Scale(order).eval();
  auto sites = Eigen::VectorXi::Map(record.Sites.data(), record.Sites.size());
  sites = sites(order).eval();
  return record;
}

} // namespace

PreparedRecord SpreadEvenly(PreparedRecord record)
{
  const std::vector<int> order = AllSites(record);
  return SpreadInOrder(std::move(record), order);
}

PreparedRecord SpreadInSpace(PreparedRecord record)
{
  const std::vector<int> order = SpatialOrder(record.Positions);
  return SpreadInOrder(std::move(record), order);
}

PreparedRecord Gathered(PreparedRecord record)
{
  if (!record.Held.IsWhole())
  {
    RequireRoom(record.Values.rows(), record.Sites.size());
    record.Values = record.Held.Collect(record.Values, AllSites(record));
    record.Held = {};
  }
  return record;
}

} // namespace multiscale
