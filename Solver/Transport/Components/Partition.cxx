// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Components/Partition.h"

#include "Solver/Geometry/Neighbours.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <queue>
#include <tuple>
#include <utility>

namespace multiscale
{
namespace
{

constexpr int AdjacentSites = 6;

struct Cluster
{
  int Size = 1;
  Eigen::Vector3d Centre;
  double Flow = 0; ///< The gains of all edges of its sites.

  /// The adjacent clusters, each with the gains of the edges between the two.
  std::map<int, double> Borders;

  /// The cluster that absorbed this one, or -1.
  int Parent = -1;
};

/// Ward's agglomeration among adjacent clusters, with a discount for those that edges join. It has
/// no random start, so the order of the sites does not matter.
class Agglomeration
{
public:
  Agglomeration(const Network& sites, const Points& positions)
    : Clusters(positions.cols())
    , Left(positions.cols())
  {
    const std::vector<std::vector<int>> neighbours = NearestNeighbours(positions, AdjacentSites);
    for (int site = 0; site < positions.cols(); ++site)
    {
      this->Clusters[site].Centre = positions.col(site);
      for (const int other : neighbours[site])
      {
        this->Connect(site, other, 0);
      }
    }
    for (const Edge& edge : sites.Edges)
    {
      const double gain = edge.Drawn ? std::clamp(edge.Kernel.sum(), 0.0, 1.0) : 0;
      if (gain > 0)
      {
        this->Connect(edge.Source, edge.Target, gain);
        this->Clusters[edge.Source].Flow += gain;
        this->Clusters[edge.Target].Flow += gain;
        this->TotalFlow += 2 * gain;
      }
    }
    for (int site = 0; site < positions.cols(); ++site)
    {
      this->Offer(site);
    }
  }

  /// Merges the cheapest pair, and returns how much that raises the modularity of the flow.
  double Merge()
  {
    for (;; this->Offers.pop())
    {
      if (this->Offers.empty())
      {
        this->ConnectIslands();
      }
      const auto [cost, first, second] = this->Offers.top();
      if (this->Clusters[first].Parent < 0 && this->Clusters[second].Parent < 0)
      {
        return this->Join(first, second);
      }
    }
  }

  int Count() const { return this->Left; }

  /// The cluster that held `site` when `merges` merges had been made.
  int ClusterOf(int site, int merges) const
  {
    const int end = (this->Clusters.size() + this->Left) / 2 + merges;
    while (this->Clusters[site].Parent >= 0 && this->Clusters[site].Parent < end)
    {
      site = this->Clusters[site].Parent;
    }
    return site;
  }

private:
  void Connect(int first, int second, double gain)
  {
    this->Clusters[first].Borders[second] += gain;
    this->Clusters[second].Borders[first] += gain;
  }

  void Offer(int index)
  {
    const Cluster& own = this->Clusters[index];
    for (const auto& [otherIndex, gain] : own.Borders)
    {
      const Cluster& other = this->Clusters[otherIndex];
      const double weight = 1 / (1.0 / own.Size + 1.0 / other.Size);
      const double cost = std::pow(weight, 1.5) * (own.Centre - other.Centre).squaredNorm();
      this->Offers.emplace(cost / (1 + 4 * gain / std::sqrt(weight)), index, otherIndex);
    }
  }

  /// Makes groups of sites that lie far apart adjacent, once each is a single cluster.
  void ConnectIslands()
  {
    std::vector<int> islands;
    for (int index = 0; index < static_cast<int>(this->Clusters.size()); ++index)
    {
      if (this->Clusters[index].Parent < 0)
      {
        islands.push_back(index);
      }
    }
    const Points centres = Points::NullaryExpr(3, islands.size(),
      [&](Index axis, Index i) { return this->Clusters[islands[i]].Centre(axis); });
    const std::vector<std::vector<int>> neighbours = NearestNeighbours(centres, AdjacentSites);
    for (std::size_t i = 0; i < islands.size(); ++i)
    {
      for (const int other : neighbours[i])
      {
        this->Connect(islands[i], islands[other], 0);
      }
      this->Offer(islands[i]);
    }
  }

  double Join(int first, int second)
  {
    const int index = this->Clusters.size();
    Cluster& joined = this->Clusters.emplace_back();
    const Cluster &a = this->Clusters[first], &b = this->Clusters[second];
    joined.Size = a.Size + b.Size;
    joined.Centre = (a.Size * a.Centre + b.Size * b.Centre) / joined.Size;
    joined.Flow = a.Flow + b.Flow;
    const double rise =
      (a.Borders.at(second) - a.Flow * b.Flow / this->TotalFlow) / this->TotalFlow;
    for (const int part : { first, second })
    {
      for (const auto& [other, gain] : std::exchange(this->Clusters[part].Borders, {}))
      {
        if (other != first && other != second)
        {
          this->Clusters[other].Borders.erase(part);
          this->Connect(index, other, gain);
        }
      }
      this->Clusters[part].Parent = index;
    }
    --this->Left;
    this->Offer(index);
    return rise;
  }

  using Pair = std::tuple<double, int, int>;

  std::vector<Cluster> Clusters;
  std::priority_queue<Pair, std::vector<Pair>, std::greater<>> Offers;
  int Left;
  double TotalFlow = 1e-12;
};

} // namespace

std::vector<int> PartitionSites(const Network& sites, const Points& positions, int count)
{
  const int size = positions.cols();
  // Far outside this range a global graph is either empty or no simpler than the local one.
  const double root = std::min(std::sqrt(size), 50.0);
  const int fewest = count > 0 ? count : std::max(2, static_cast<int>(std::lround(0.8 * root)));
  const int most = count > 0 ? count : std::max(2, static_cast<int>(std::lround(1.3 * root)));

  Agglomeration tree(sites, positions);
  double modularity = 0, best = -1;
  int merges = 0;
  while (tree.Count() > fewest)
  {
    modularity += tree.Merge();
    if (tree.Count() <= most && modularity >= best)
    {
      best = modularity;
      merges = size - tree.Count();
    }
  }

  Index axis = 0;
  (positions.rowwise().maxCoeff() - positions.rowwise().minCoeff()).maxCoeff(&axis);
  std::vector<int> order(size), component(size);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
    [&](int a, int b) { return positions(axis, a) < positions(axis, b); });
  std::map<int, int> numbers;
  for (const int site : order)
  {
    component[site] = numbers.emplace(tree.ClusterOf(site, merges), numbers.size()).first->second;
  }
  return component;
}

} // namespace multiscale
