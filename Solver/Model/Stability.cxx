// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Stability.h"

#include "Solver/Model/Perron.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace multiscale
{
namespace
{

/// The most that a loop may return per edge.
constexpr double LargestLoopGain = 0.95;

/// Each pass mends at least one pocket. After so many, all edges of a part are weakened together.
constexpr int MostPasses = 40;

/// A larger part has its halves mended first, so that its own passes meet few pockets.
constexpr Index SmallPart = 128;

using Gains = Perron::Gains;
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

/// An edge within a loop, whose nodes are numbered from 0.
struct Arc
{
  int Source;
  int Target;
  Edge* Original;
  double Factor = 1;
};

/// The edges among `Count` consecutive nodes of a loop.
struct Part
{
  Index First;
  Index Count;
  std::vector<Arc*> Arcs;

  Part Within(Index first, Index count) const
  {
    Part inner{ first, count, {} };
    const auto inside = [&](const Arc* arc)
    {
      const auto [low, high] = std::minmax(arc->Source, arc->Target);
      return low >= first && high < first + count;
    };
    std::copy_if(this->Arcs.begin(), this->Arcs.end(), std::back_inserter(inner.Arcs), inside);
    return inner;
  }

  Gains CurrentGains() const
  {
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(this->Arcs.size());
    for (const Arc* arc : this->Arcs)
    {
      entries.emplace_back(arc->Target - this->First, arc->Source - this->First,
        arc->Factor * arc->Original->Kernel.sum());
    }
    Gains gains(this->Count, this->Count);
    gains.setFromTriplets(entries.begin(), entries.end());
    return gains;
  }
};

/// Dispersion ties a whole aquifer into one loop, but a few stagnant sites set its radius.
/// Weakening all edges for their sake would shrink each response by that factor at every hop.
void WeakenPockets(const Part& part)
{
  constexpr double LeastInvolvement = 0.01;
  Perron perron;
  for (int pass = 0; pass <= MostPasses; ++pass)
  {
    const Gains gains = part.CurrentGains();
    const std::optional<double> radius = perron.RadiusAbove(gains, LargestLoopGain);
    if (!radius)
    {
      return;
    }
    const Vector involved =
      pass < MostPasses ? perron.Involvement(gains, *radius) : Vector::Ones(part.Count);
    for (Arc* arc : part.Arcs)
    {
      const double least =
        std::min(involved(arc->Source - part.First), involved(arc->Target - part.First));
      arc->Factor *= least < LeastInvolvement ? 1 : LargestLoopGain / *radius;
    }
  }
}

void Weaken(const Part& loop)
{
  std::vector<Part> parts{ loop }, unstable;
  while (!parts.empty())
  {
    Part part = std::move(parts.back());
    parts.pop_back();
    if (!Perron().IsBelow(part.CurrentGains(), LargestLoopGain))
    {
      if (const Index half = part.Count / 2; part.Count > SmallPart)
      {
        parts.push_back(part.Within(part.First, half));
        parts.push_back(part.Within(part.First + half, part.Count - half));
      }
      unstable.push_back(std::move(part));
    }
  }
  std::for_each(unstable.rbegin(), unstable.rend(), WeakenPockets);
}

} // namespace

int Stabilise(Network& network)
{
  Adjacency loops = Loops(network);
  std::vector<int> loopOf(network.Nodes.size()), place(network.Nodes.size());
  for (std::size_t loop = 0; loop < loops.size(); ++loop)
  {
    std::sort(loops[loop].begin(), loops[loop].end());
    for (std::size_t member = 0; member < loops[loop].size(); ++member)
    {
      loopOf[loops[loop][member]] = loop;
      place[loops[loop][member]] = member;
    }
  }
  std::vector<std::vector<Arc>> inside(loops.size());
  for (Edge& edge : network.Edges)
  {
    if (loopOf[edge.Source] == loopOf[edge.Target])
    {
      inside[loopOf[edge.Source]].push_back({ place[edge.Source], place[edge.Target], &edge });
    }
  }

  int weakened = 0;
  for (std::size_t loop = 0; loop < loops.size(); ++loop)
  {
    Part whole{ 0, static_cast<Index>(loops[loop].size()), {} };
    std::transform(inside[loop].begin(), inside[loop].end(), std::back_inserter(whole.Arcs),
      [](Arc& arc) { return &arc; });
    if (!whole.Arcs.empty())
    {
      Weaken(whole);
    }
    for (const Arc& arc : inside[loop])
    {
      arc.Original->Kernel *= arc.Factor;
      arc.Original->Replicates.row(0) *= arc.Factor;
      weakened += arc.Factor < 1;
    }
  }
  return weakened;
}

} // namespace multiscale
