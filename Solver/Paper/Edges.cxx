// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Edges.h"

#include "Solver/Parallel/Parallel.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace multiscale
{

void SetKernel(Network& network, int source, int target, const Eigen::Ref<const Vector>& kernel)
{
  if (kernel.isZero(0))
  {
    return;
  }
  if (source == target)
  {
    network.Nodes[target].OwnLags = kernel;
    return;
  }
  Edge& edge = network.Edges.emplace_back();
  edge.Source = source;
  edge.Target = target;
  edge.Kernel.resize(kernel.size() + 1);
  edge.Kernel << 0, kernel;
}

void ScoreEdges(Network& network, const std::function<Matrix(int, int)>& gram,
  const Vector& surprises, double samples)
{
  std::vector<Eigen::LLT<Matrix>> ownPasts(network.Nodes.size());
  ParallelFor(ownPasts.size(),
    [&](Index node)
    {
      Matrix own = gram(node, node);
      own.diagonal().array() += 1e-5 * own.diagonal().maxCoeff() + 1e-30;
      ownPasts[node].compute(own);
    });
  ParallelFor(network.Edges.size(),
    [&](Index index)
    {
      Edge& edge = network.Edges[index];
      const Vector kernel = edge.Kernel.tail(edge.Kernel.size() - 1);
      const Vector shared = gram(edge.Target, edge.Source) * kernel;
      const double added = kernel.dot(gram(edge.Source, edge.Source) * kernel) -
        shared.dot(ownPasts[edge.Target].solve(shared));
      edge.Score = samples * std::max(added, 0.0) / surprises(edge.Target);
      // The extended Bayesian information criterion for one more parameter. The penalty has
      // already charged for the others.
      edge.Drawn = edge.Score > std::log(samples * network.Nodes.size());
    });
}

} // namespace multiscale
