// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Geometry/Neighbours.h"

#include "Solver/Parallel/Parallel.h"

#include <nanoflann.hpp>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace multiscale
{

std::vector<std::vector<int>> NearestNeighbours(const Points& points, int count)
{
  if (points.cols() == 0)
  {
    return {};
  }
  // Enough to hold a whole shell of equidistant points on a regular grid.
  constexpr int Ties = 24;
  using Rows = Eigen::Matrix<double, Eigen::Dynamic, 3, Eigen::RowMajor>;
  const Rows rows = points.transpose();
  const nanoflann::KDTreeEigenMatrixAdaptor<Rows, 3> tree(3, std::cref(rows));
  const Index searched = std::min<Index>(Index{ count } + 1 + Ties, points.cols());
  const double resolution =
    1e-7 * (points.rowwise().maxCoeff() - points.rowwise().minCoeff()).norm() + 1e-300;

  std::vector<std::vector<int>> neighbours(points.cols());
  ParallelFor(points.cols(),
    [&](Index point)
    {
      std::vector<Index> found(searched);
      std::vector<double> squares(searched);
      tree.query(&points(0, point), searched, found.data(), squares.data());
      const auto key = [&](Index other)
      {
        const Eigen::Array3d offset = (points.col(other) - points.col(point)) / resolution;
        const Eigen::Array3d rounded = offset.round();
        return std::make_tuple(
          std::round(offset.matrix().norm()), rounded(0), rounded(1), rounded(2), other);
      };
      found.erase(std::remove(found.begin(), found.end(), point), found.end());
      std::sort(found.begin(), found.end(), [&](Index a, Index b) { return key(a) < key(b); });
      neighbours[point].assign(found.begin(), found.begin() + std::min<Index>(count, found.size()));
    });
  return neighbours;
}

std::vector<int> SpatialOrder(const Points& points)
{
  std::vector<int> order(points.cols());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
    [&](int a, int b)
    {
      const auto first = points.col(a), second = points.col(b);
      return std::lexicographical_compare(first.begin(), first.end(), second.begin(), second.end());
    });
  std::vector<std::pair<Index, Index>> ranges{ { 0, points.cols() } };
  while (!ranges.empty())
  {
    // Halves each range along the axis on which it is widest.
    const auto [begin, count] = ranges.back();
    ranges.pop_back();
    if (count > 2)
    {
      const Points part = points(Eigen::all, Eigen::VectorXi::Map(&order[begin], count));
      Index axis = 0;
      const Eigen::Array3d extent = part.rowwise().maxCoeff() - part.rowwise().minCoeff();
      (extent * Eigen::Array3d(1.002, 1.001, 1)).maxCoeff(&axis); // Rounding must not break ties.
      const auto first = order.begin() + begin;
      std::nth_element(first, first + count / 2, first + count,
        [&](int a, int b) { return points(axis, a) < points(axis, b); });
      ranges.emplace_back(begin, count / 2);
      ranges.emplace_back(begin + count / 2, count - count / 2);
    }
  }
  return order;
}

Points Centroids(const Points& points, const std::vector<int>& labels, int count)
{
  Points sums = Points::Zero(3, count);
  Eigen::RowVectorXd sizes = Eigen::RowVectorXd::Zero(count);
  for (Index point = 0; point < points.cols(); ++point)
  {
    sums.col(labels[point]) += points.col(point);
    ++sizes(labels[point]);
  }
  return sums.array().rowwise() / sizes.array();
}

} // namespace multiscale
