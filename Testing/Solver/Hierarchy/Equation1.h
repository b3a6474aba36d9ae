// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Random.h"
#include "Solver/Model/Model.h"

#include <Eigen/LU>

#include <complex>

namespace multiscale
{

inline void AddEdge(Network& network, int source, int target, const Vector& kernel)
{
  Edge& edge = network.Edges.emplace_back();
  edge.Source = source;
  edge.Target = target;
  edge.Kernel = kernel;
}

/// A Gaussian on the lags 1 to `lags`.
inline Vector Bell(int lags, double gain, double delay, double spread)
{
  Vector kernel =
    (-((Eigen::ArrayXd::LinSpaced(lags + 1, 0, lags) - delay) / spread).square() / 2).exp();
  kernel(0) = 0;
  return gain / kernel.sum() * kernel;
}

/// Components in a row, 5 apart, each of which drives the next with a delay of 5. In each, the
/// first site drives the second at lag 2.
inline Model ComponentChain(int components, int sitesEach, double localGain = 0.4)
{
  const int sites = components * sitesEach;
  Model model;
  model.ComponentsDriveSites = true;
  model.Positions = Points::Zero(3, sites);
  model.Membership = Matrix::Zero(sites, components);
  model.Local.Nodes.resize(sites, { Vector::Constant(1, 0.3), {}, 0.5, {} });
  model.Global.Nodes.resize(components, { Vector::Constant(1, 0.2), {}, 1, {} });
  for (int site = 0; site < sites; ++site)
  {
    const int k = site / sitesEach, rank = site % sitesEach;
    model.Component.push_back(k);
    model.Membership(site, k) = 1;
    model.Positions.col(site) << 5 * k, 0.1 * rank, 0;
    if (rank == 1 && localGain != 0)
    {
      AddEdge(model.Local, site - 1, site, localGain * Vector::Unit(3, 2));
    }
    if (rank == 0 && k > 0)
    {
      AddEdge(model.Global, k - 1, k, Bell(10, 0.7, 5, 1.2));
    }
  }
  return model;
}

inline Matrix Noise(Index rows, Index columns, RandomEngine& engine)
{
  std::normal_distribution<double> normal;
  return Matrix::NullaryExpr(rows, columns, [&] { return normal(engine); });
}

/// Runs a network from rest on `values`, which enter as its nodes' noise. Lag 0 may only lead to
/// nodes that come later in `order`.
inline Matrix Drive(const Network& network, Matrix values, std::vector<int> order = {})
{
  for (int node = order.size(); node < values.cols(); ++node)
  {
    order.push_back(node);
  }
  for (Index t = 0; t < values.rows(); ++t)
  {
    for (const int node : order)
    {
      const Vector& own = network.Nodes[node].OwnLags;
      for (Index lag = 1; lag <= std::min(t, own.size()); ++lag)
      {
        values(t, node) += own(lag - 1) * values(t - lag, node);
      }
      for (const Edge& edge : network.Edges)
      {
        for (Index lag = 0; edge.Target == node && lag < std::min(t + 1, edge.Kernel.size()); ++lag)
        {
          values(t, node) += edge.Kernel(lag) * values(t - lag, edge.Source);
        }
      }
    }
  }
  return values;
}

inline Vector Variances(const Network& network)
{
  return Vector::NullaryExpr(
    network.Nodes.size(), [&](Index node) { return network.Nodes[node].InnovationVariance; });
}

/// The sites' series under equation 1.
inline Series Draw(const Model& model, int steps, int seed)
{
  RandomEngine engine = RandomStream(seed);
  const auto innovations = [&](const Network& network) -> Matrix
  {
    return Noise(steps, network.Nodes.size(), engine) * Variances(network).cwiseSqrt().asDiagonal();
  };
  Matrix input = innovations(model.Local);
  if (model.ComponentsDriveSites)
  {
    input += Drive(model.Global, innovations(model.Global)) * model.Membership.transpose();
  }
  return Drive(model.Local, input).cast<float>();
}

/// The inverse of I - A at one frequency.
inline Eigen::MatrixXcd Transfer(const Network& network, double frequency)
{
  const Index count = network.Nodes.size();
  Eigen::MatrixXcd matrix = Eigen::MatrixXcd::Identity(count, count);
  for (Index node = 0; node < count; ++node)
  {
    for (Index lag = 1; lag <= network.Nodes[node].OwnLags.size(); ++lag)
    {
      matrix(node, node) -=
        network.Nodes[node].OwnLags(lag - 1) * std::polar(1.0, -frequency * lag);
    }
  }
  for (const Edge& edge : network.Edges)
  {
    for (Index lag = 0; lag < edge.Kernel.size(); ++lag)
    {
      matrix(edge.Target, edge.Source) -= edge.Kernel(lag) * std::polar(1.0, -frequency * lag);
    }
  }
  return matrix.inverse();
}

/// The spectral density of the sites under equation 1.
inline Eigen::MatrixXcd Spectrum(const Model& model, double frequency)
{
  const Eigen::MatrixXcd local = Transfer(model.Local, frequency);
  const Eigen::MatrixXcd global = local * model.Membership * Transfer(model.Global, frequency);
  return local * Variances(model.Local).asDiagonal() * local.adjoint() +
    global * Variances(model.Global).asDiagonal() * global.adjoint();
}

} // namespace multiscale
