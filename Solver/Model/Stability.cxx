// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Stability.h"

#include <Eigen/SparseLU>

#include <numeric>

namespace multiscale
{
namespace
{

/// The most that a loop may return per edge.
constexpr double LargestLoopGain = 0.95;

using Adjacency = std::vector<std::vector<int>>;

/// Appends the nodes that a depth-first search from `start` newly reaches, as it finishes them.
void Explore(const Adjacency& next, int start, std::vector<bool>& seen, std::vector<int>& finished)
{
  std::vector<std::pair<int, std::size_t>> path{ { start, 0 } };
  if (seen[start])
  {
    return;
  }
  seen[start] = true;
  while (!path.empty())
  {
    auto& [node, tried] = path.back();
    if (tried == next[node].size())
    {
      finished.push_back(node);
      path.pop_back();
    }
    else if (const int other = next[node][tried++]; !seen[other])
    {
      seen[other] = true;
      path.emplace_back(other, 0);
    }
  }
}

/// The strongly connected components, by Kosaraju's method.
Adjacency Loops(const Network& network)
{
  const int count = network.Nodes.size();
  Adjacency forward(count), backward(count), loops;
  for (const Edge& edge : network.Edges)
  {
    forward[edge.Source].push_back(edge.Target);
    backward[edge.Target].push_back(edge.Source);
  }
  std::vector<bool> seen(count);
  std::vector<int> order;
  for (int node = 0; node < count; ++node)
  {
    Explore(forward, node, seen, order);
  }
  seen.assign(count, false);
  for (auto node = order.rbegin(); node != order.rend(); ++node)
  {
    Explore(backward, *node, seen, loops.emplace_back());
  }
  return loops;
}

/// A non-negative matrix has a spectral radius below r just if (r - G) x = 1 has a positive x.
bool RadiusIsBelow(const Eigen::SparseMatrix<double>& gains, double radius)
{
  Eigen::SparseMatrix<double> system(gains.rows(), gains.cols());
  system.setIdentity();
  system = radius * system - gains;
  const Eigen::SparseLU<Eigen::SparseMatrix<double>> factors(system);
  return factors.info() == Eigen::Success &&
    Vector(factors.solve(Vector::Ones(gains.rows()))).minCoeff() > 0;
}

/// An upper bound within a percent, or LargestLoopGain if the radius is less.
double Radius(const Eigen::SparseMatrix<double>& gains)
{
  double low = LargestLoopGain, high = low;
  for (; !RadiusIsBelow(gains, high) && high < 1e12; high *= 2)
  {
    low = high;
  }
  while (high > 1.01 * low)
  {
    const double middle = (low + high) / 2;
    (RadiusIsBelow(gains, middle) ? high : low) = middle;
  }
  return high;
}

} // namespace

int Stabilise(Network& network)
{
  const Adjacency loops = Loops(network);
  std::vector<int> loopOf(network.Nodes.size()), place(network.Nodes.size());
  for (std::size_t loop = 0; loop < loops.size(); ++loop)
  {
    for (std::size_t member = 0; member < loops[loop].size(); ++member)
    {
      loopOf[loops[loop][member]] = loop;
      place[loops[loop][member]] = member;
    }
  }
  std::vector<std::vector<Edge*>> inside(loops.size());
  for (Edge& edge : network.Edges)
  {
    if (loopOf[edge.Source] == loopOf[edge.Target])
    {
      inside[loopOf[edge.Source]].push_back(&edge);
    }
  }

  int weakened = 0;
  for (std::size_t loop = 0; loop < loops.size(); ++loop)
  {
    if (inside[loop].empty())
    {
      continue;
    }
    std::vector<Eigen::Triplet<double>> entries;
    for (const Edge* edge : inside[loop])
    {
      entries.emplace_back(place[edge->Target], place[edge->Source], edge->Kernel.sum());
    }
    Eigen::SparseMatrix<double> gains(loops[loop].size(), loops[loop].size());
    gains.setFromTriplets(entries.begin(), entries.end());
    const double factor = LargestLoopGain / Radius(gains);
    for (Edge* edge : inside[loop])
    {
      edge->Kernel *= factor;
      edge->Replicates.row(0) *= factor;
      weakened += factor < 1;
    }
  }
  return weakened;
}

} // namespace multiscale
