// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Random.h"
#include "Solver/Fit.h"

#include <cmath>
#include <memory>
#include <set>

/// Small worlds with known links, built without any of the solver's own mathematics.
namespace multiscale::worlds
{

using EdgeSet = std::set<std::pair<int, int>>;

inline Matrix Noise(Index steps, Index sites, int seed)
{
  RandomEngine engine = RandomStream(seed, 77);
  std::normal_distribution<double> normal;
  return Matrix::NullaryExpr(steps, sites, [&] { return normal(engine); });
}

/// Each step keeps the share `memory` of the one before.
inline Vector Drain(Vector input, double memory)
{
  for (Index t = 1; t < input.size(); ++t)
  {
    input(t) += memory * input(t - 1);
  }
  return input;
}

inline Vector Through(const Vector& kernel, const Vector& input)
{
  Vector output = Vector::Zero(input.size());
  for (Index lag = 0; lag < std::min(kernel.size(), input.size()); ++lag)
  {
    output.tail(input.size() - lag) += kernel(lag) * input.head(input.size() - lag);
  }
  return output;
}

/// The inverse Gaussian density, by quadrature, with each time shared between its two nearest lags.
inline Vector InverseGaussian(double gain, double delay, double spread)
{
  constexpr int Parts = 50;
  Vector kernel = Vector::Zero(delay + 10 * spread + 2);
  for (Index part = 1; part < Parts * (kernel.size() - 1); ++part)
  {
    const double t = static_cast<double>(part) / Parts, late = t - std::floor(t);
    const double density =
      std::exp(-delay * std::pow((t - delay) / spread, 2) / (2 * t)) / std::pow(t, 1.5);
    kernel(part / Parts) += (1 - late) * density;
    kernel(part / Parts + 1) += late * density;
  }
  return gain * kernel / kernel.sum();
}

inline Vector PureDelay(double gain, Index lag)
{
  return gain * Vector::Unit(lag + 1, lag);
}

inline Points Line(Index sites)
{
  Points positions = Points::Zero(3, sites);
  positions.row(0).setLinSpaced(0, 10.0 * (sites - 1));
  return positions;
}

inline Points Scatter(Index sites, int seed)
{
  RandomEngine engine = RandomStream(seed, 78);
  std::uniform_real_distribution<double> uniform(0, 100);
  Points positions = Points::NullaryExpr(3, sites, [&] { return uniform(engine); });
  positions.row(2).setZero();
  return positions;
}

/// Site i + 1 is fed by site i through kernel i, and every site has noise of its own.
inline Matrix Chain(const std::vector<Vector>& kernels, Index steps, int seed)
{
  Matrix values = Noise(steps, kernels.size() + 1, seed);
  for (Index site = 0; site < values.cols(); ++site)
  {
    values.col(site) = Drain(values.col(site), 0.5);
    if (site > 0)
    {
      values.col(site) += Through(kernels[site - 1], values.col(site - 1));
    }
  }
  return values;
}

inline EdgeSet ChainEdges(int sites)
{
  EdgeSet edges;
  for (int site = 1; site < sites; ++site)
  {
    edges.emplace(site - 1, site);
  }
  return edges;
}

inline Network Joining(Index sites, const EdgeSet& ends)
{
  Network network{ std::vector<Node>(sites), {} };
  for (const auto& [source, target] : ends)
  {
    network.Edges.push_back({ source, target, PureDelay(0.8, 2), 1, true, Missing, {} });
  }
  return network;
}

/// The sites are named S0, S1 and so on.
inline Record RecordOf(const Matrix& values, const Points& positions)
{
  Record record;
  record.Values = std::make_shared<RowMatrix>(values);
  record.Times = Vector::LinSpaced(values.rows(), 0, values.rows() - 1);
  record.Positions = positions;
  for (Index site = 0; site < values.cols(); ++site)
  {
    record.Names.push_back("S" + std::to_string(site));
  }
  return record;
}

inline Options WithoutBootstrap()
{
  Options options;
  options.Replicates = 0;
  return options;
}

/// Throws if the fit failed, so that no test mistakes that for an empty graph.
inline EdgeSet Drawn(const Result& result)
{
  if (!result.Summary.HasModel())
  {
    throw std::runtime_error(result.Summary.Reason);
  }
  EdgeSet edges;
  for (const Edge& edge : result.Model.Local.Edges)
  {
    if (edge.Drawn)
    {
      edges.emplace(edge.Source, edge.Target);
    }
  }
  return edges;
}

/// In the units of the signal. All zero if there is no such edge.
inline KernelMoments MomentsOf(const Model& model, int source, int target)
{
  for (const Edge& edge : model.Local.Edges)
  {
    if (edge.Source == source && edge.Target == target)
    {
      return Moments(edge.Kernel * model.Scale(target) / model.Scale(source));
    }
  }
  return {};
}

inline std::string Entry(const Result& result, const std::string& name)
{
  for (const auto& [key, value] : result.Summary.Entries)
  {
    if (key == name)
    {
      return value;
    }
  }
  return {};
}

} // namespace multiscale::worlds
