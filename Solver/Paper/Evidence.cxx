// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/Evidence.h"

#include "Solver/Core/Random.h"
#include "Solver/Parallel/Parallel.h"
#include "Solver/Prepare/Limits.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

using Inflows = std::vector<Edge*>;

/// The prior deviation of the relative change of a gain, a delay or a spread. It bounds the
/// intervals of edges about which the data say little.
constexpr double PriorDeviation = 0.5;

std::vector<Inflows> ByTarget(Network& network, bool onlyDrawn)
{
  std::vector<Inflows> inflows(network.Nodes.size());
  for (Edge& edge : network.Edges)
  {
    if (edge.Drawn || !onlyDrawn)
    {
      inflows[edge.Target].push_back(&edge);
    }
  }
  return inflows;
}

Matrix KernelAlone(const Edge& edge)
{
  return edge.Kernel.tail(edge.Kernel.size() - 1);
}

/// How the kernel follows a relative change of its gain, of its delay and of its spread.
Matrix KernelAndSlopes(const Edge& edge)
{
  const Index lags = edge.Kernel.size() - 1;
  const double delay = Moments(edge.Kernel).Delay;
  Matrix slopes = Matrix::Zero(lags, 3);
  slopes.col(0) = KernelAlone(edge);
  // Weight moves from each lag to the next, so that the gain stays.
  for (Index lag = 1; lag < lags; ++lag)
  {
    const double weight = (edge.Kernel(lag) + edge.Kernel(lag + 1)) / 2;
    const Eigen::RowVector2d moved(weight * delay, weight * (lag + 0.5 - delay));
    slopes.row(lag - 1).tail<2>() -= moved;
    slopes.row(lag).tail<2>() += moved;
  }
  return slopes;
}

/// The information on the multiples of each edge's `directions`, once the target's own lags have
/// made up for them as far as they can.
Matrix Information(
  const Evidence& evidence, const Inflows& edges, Matrix (*directions)(const Edge&))
{
  const int target = edges.front()->Target;
  std::vector<Matrix> shapes;
  for (const Edge* edge : edges)
  {
    shapes.push_back(directions(*edge));
  }
  const Index count = edges.size(), width = shapes.front().cols();
  Matrix own = evidence.Gram(target, target);
  own.diagonal().array() += 1e-5 * own.diagonal().maxCoeff() + 1e-30;
  Matrix products(count * width, count * width), shared(own.rows(), count * width);
  for (Index a = 0; a < count; ++a)
  {
    shared.middleCols(a * width, width) = evidence.Gram(target, edges[a]->Source) * shapes[a];
    for (Index b = 0; b <= a; ++b)
    {
      const Matrix filtered = evidence.Gram(edges[a]->Source, edges[b]->Source) * shapes[b];
      products.block(a * width, b * width, width, width) = shapes[a].transpose() * filtered;
    }
  }
  Matrix information = products.selfadjointView<Eigen::Lower>();
  // Covers the rounding error of sums in single precision.
  information.diagonal() *= 1 + 1e-5;
  information -= shared.transpose() * own.llt().solve(shared);
  return information * evidence.Samples / evidence.Surprises(target);
}

/// The extended Bayesian criterion for picking an edge, and the price of its lags.
double LeastScore(const Evidence& evidence, const Edge& edge)
{
  const double used = std::pow(edge.Kernel.lpNorm<1>(), 2) / edge.Kernel.squaredNorm();
  return std::log(evidence.Samples * evidence.Surprises.size()) + evidence.PricePerLag * used;
}

void Replicate(const Evidence& evidence, const Inflows& edges, int count, RandomEngine engine)
{
  Matrix information = Information(evidence, edges, KernelAndSlopes);
  information.diagonal().array() += 1 / (PriorDeviation * PriorDeviation);
  const Eigen::LLT<Matrix> root(information);
  std::normal_distribution<double> normal;
  Matrix changes = Matrix::NullaryExpr(information.rows(), count, [&] { return normal(engine); });
  if (root.info() == Eigen::Success)
  {
    root.matrixU().solveInPlace(changes);
  }
  else
  {
    changes *= PriorDeviation;
  }
  for (std::size_t at = 0; at < edges.size(); ++at)
  {
    Edge& edge = *edges[at];
    const double least = LeastScore(evidence, edge);
    const double lapse = edge.Score > least ? std::sqrt(least / edge.Score) : -HUGE_VAL;
    const auto own = changes.middleRows<3>(3 * at).array();
    Eigen::Matrix3Xf ratios = own.min(2).max(-2).exp().cast<float>();
    ratios.row(0) = (1 + own.row(0) > lapse).select((1 + own.row(0)).max(1e-3), 0).cast<float>();
    SetReplicates(ratios, edge);
  }
}

} // namespace

void ScoreEdges(const Evidence& evidence, Network& network)
{
  const std::vector<Inflows> inflows = ByTarget(network, false);
  ParallelFor(inflows.size(),
    [&](Index target)
    {
      const Inflows& edges = inflows[target];
      if (edges.empty())
      {
        return;
      }
      // The prior keeps a tiny kernel from growing a thousandfold to stand in for a strong one.
      Matrix information = Information(evidence, edges, KernelAlone);
      const double prior = 1 / (PriorDeviation * PriorDeviation);
      information.diagonal().array() += prior;
      const Vector variances =
        information.ldlt().solve(Matrix::Identity(edges.size(), edges.size())).diagonal();
      for (std::size_t at = 0; at < edges.size(); ++at)
      {
        Edge& edge = *edges[at];
        edge.Score = variances(at) > 0 ? std::max(1 / variances(at) - prior, 0.0) : 0;
        edge.Drawn = edge.Kernel.sum() > 0 && edge.Score > LeastScore(evidence, edge);
      }
    });
}

void ReplicateEdges(const Evidence& evidence, int count, int seed, Network& network)
{
  const auto drawn = std::count_if(
    network.Edges.begin(), network.Edges.end(), [](const Edge& edge) { return edge.Drawn; });
  RequireMemory(3.0 * sizeof(float) * count * drawn, "Drawing so many Replicates");
  const std::vector<Inflows> inflows = ByTarget(network, true);
  ParallelFor(count > 0 ? inflows.size() : 0,
    [&](Index target)
    {
      if (!inflows[target].empty())
      {
        Replicate(evidence, inflows[target], count, RandomStream(seed, target));
      }
    });
}

} // namespace multiscale
