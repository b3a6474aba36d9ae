// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Stability.h"

#include <Eigen/SparseLU>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace multiscale
{
namespace
{

/// The most that a loop may return per edge.
constexpr double LargestLoopGain = 0.95;

/// After so many pockets, all that can feed back on each other are weakened together.
constexpr int MostPockets = 40;

using Gains = Eigen::SparseMatrix<double>;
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

/// Finds the spectral radius of non-negative matrices that share one pattern.
class Perron
{
public:
  /// An upper bound within a percent, or LargestLoopGain if the radius is less.
  double Radius(const Gains& gains)
  {
    double low = LargestLoopGain, high = low;
    for (double growth = 1.04; !this->IsBelow(gains, high) && high < 1e12; growth *= growth)
    {
      low = std::exchange(high, high * growth);
    }
    while (high > 1.01 * low)
    {
      const double middle = std::sqrt(low * high);
      (this->IsBelow(gains, middle) ? high : low) = middle;
    }
    return high;
  }

  /// How much the radius, which lies just below `bound`, owes to each node: the product of the left
  /// and the right Perron vector, with 1 as its largest entry.
  Vector Involvement(const Gains& gains, double bound)
  {
    Vector left = Vector::Ones(gains.rows()), right = left;
    for (int iteration = this->IsBelow(gains, bound) ? 6 : 0; iteration > 0; --iteration)
    {
      left = Vector(this->Factors.transpose().solve(left)).normalized();
      right = Vector(this->Factors.solve(right)).normalized();
    }
    return left.cwiseProduct(right) / left.cwiseProduct(right).maxCoeff();
  }

private:
  /// The radius is below r just if (r - G) x = 1 has a positive x.
  bool IsBelow(const Gains& gains, double radius)
  {
    Gains system(gains.rows(), gains.cols());
    system.setIdentity();
    system = radius * system - gains;
    if (!std::exchange(this->Analysed, true))
    {
      this->Factors.analyzePattern(system);
    }
    this->Factors.factorize(system);
    return this->Factors.info() == Eigen::Success &&
      Vector(this->Factors.solve(Vector::Ones(gains.rows()))).minCoeff() > 0;
  }

  Eigen::SparseLU<Gains> Factors;
  bool Analysed = false;
};

/// The factor for each of the `edges` among `count` nodes, whose numbers there are `place`.
///
/// Dispersion ties a whole aquifer into one loop, but a few stagnant sites set its radius.
/// Weakening all edges for their sake would shrink each response by that factor at every hop.
Vector Weakening(const std::vector<Edge*>& edges, const std::vector<int>& place, Index count)
{
  constexpr double LeastInvolvement = 0.01;
  Vector factors = Vector::Ones(edges.size());
  Perron perron;
  for (int pocket = 0; pocket <= MostPockets; ++pocket)
  {
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(edges.size());
    for (const Edge* edge : edges)
    {
      entries.emplace_back(
        place[edge->Target], place[edge->Source], factors(entries.size()) * edge->Kernel.sum());
    }
    Gains gains(count, count);
    gains.setFromTriplets(entries.begin(), entries.end());
    const double radius = perron.Radius(gains);
    if (radius == LargestLoopGain)
    {
      break;
    }
    const Vector involved =
      pocket < MostPockets ? perron.Involvement(gains, radius) : Vector::Ones(count);
    for (Index e = 0; e < factors.size(); ++e)
    {
      const double least = std::min(involved(entries[e].row()), involved(entries[e].col()));
      factors(e) *= least < LeastInvolvement ? 1 : LargestLoopGain / radius;
    }
  }
  return factors;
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
    const Vector factors = Weakening(inside[loop], place, loops[loop].size());
    for (Index e = 0; e < factors.size(); ++e)
    {
      inside[loop][e]->Kernel *= factors(e);
      inside[loop][e]->Replicates.row(0) *= factors(e);
    }
    weakened += (factors.array() < 1).count();
  }
  return weakened;
}

} // namespace multiscale
