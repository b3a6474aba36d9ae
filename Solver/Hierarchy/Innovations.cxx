// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Innovations.h"

#include "Solver/Hierarchy/Whitening.h"

#include <Eigen/LU>

#include <algorithm>
#include <map>

namespace multiscale
{
namespace
{

/// The Kalman gain of the state (x[t], x[t - 1], ...), by Chandrasekhar's recursion. It follows
/// the change of the state's covariance, which has rank K, and never forms that covariance.
Matrix SteadyGain(const std::vector<Matrix>& dynamics, const Vector& variances,
  const Matrix& information, Matrix& errorCovariance)
{
  const Index count = variances.size(), size = count * dynamics.size();
  Matrix top(count, size);
  for (std::size_t lag = 0; lag < dynamics.size(); ++lag)
  {
    top.middleCols(lag * count, count) = dynamics[lag];
  }
  const Matrix identity = Matrix::Identity(count, count);
  // The change of the covariance is factor * middle * factor'.
  Matrix factor = Matrix::Identity(size, count), middle = variances.asDiagonal();
  Matrix cross = Matrix::Zero(size, count), advanced(size, count), damping = identity;
  errorCovariance.setZero(count, count);
  for (int step = 0; step < 20000 && factor.squaredNorm() > 1e-12; ++step)
  {
    const Matrix seen = factor.topRows(count), weighted = middle * seen.transpose();
    advanced << top * factor, factor.topRows(size - count);
    cross.noalias() += advanced * weighted;
    errorCovariance += seen * weighted;
    middle += weighted * damping * information * weighted.transpose();
    damping = (identity + information * errorCovariance).inverse();
    factor = advanced - cross * (damping * information * seen);
  }
  return cross * damping;
}

void Connect(Network& network, Index source, Index target, const Vector& kernel)
{
  if (!kernel.isZero(0))
  {
    Edge& edge = network.Edges.emplace_back();
    edge.Source = source;
    edge.Target = target;
    edge.Kernel = kernel;
  }
}

/// Node `node` sums the sites' forecast errors y - By - Zx, with these weights.
void ConnectErrors(Network& form, Index node, const Vector& weights, const Whitening& local,
  const Matrix& membership)
{
  const Index taps = LongestLag(local) + 1;
  std::map<int, Vector> kernels;
  for (Index site = 0; site < weights.size(); ++site)
  {
    for (std::size_t at = 0; at < local[site].size() && weights(site) != 0; ++at)
    {
      const WhiteningTerm& term = local[site][at];
      Vector& kernel = kernels.try_emplace(term.Source, Vector::Zero(taps)).first->second;
      kernel.head(term.Kernel.size()) += weights(site) * term.Kernel;
    }
  }
  for (const auto& [site, kernel] : kernels)
  {
    Connect(form, site, node, kernel);
  }
  for (Index k = 0; k < membership.cols(); ++k)
  {
    Connect(form, weights.size() + k, node, Vector::Constant(1, -weights.dot(membership.col(k))));
  }
}

} // namespace

std::vector<Matrix> LagMatrices(const Network& network)
{
  const Whitening whitening = WhiteningOf(network);
  const Index count = whitening.size();
  std::vector<Matrix> matrices(std::max(LongestLag(whitening), 1), Matrix::Zero(count, count));
  for (Index target = 0; target < count; ++target)
  {
    for (const WhiteningTerm& term : whitening[target])
    {
      for (Index lag = 1; lag < term.Kernel.size(); ++lag)
      {
        matrices[lag - 1](target, term.Source) -= term.Kernel(lag);
      }
    }
  }
  return matrices;
}

LatentPredictor::LatentPredictor(const Model& model)
  : Dynamics(LagMatrices(model.Global))
  , Gather(model.Membership.transpose())
{
  const Index count = this->Gather.rows(), lags = this->Dynamics.size();
  for (Index site = 0; site < this->Gather.cols(); ++site)
  {
    this->Gather.col(site) /= std::max(model.Local.Nodes[site].InnovationVariance, 1e-10);
  }
  const Vector variances =
    Vector::NullaryExpr(count, [&](Index k) { return model.Global.Nodes[k].InnovationVariance; });
  const Matrix gain =
    SteadyGain(this->Dynamics, variances, this->Gather * model.Membership, this->ErrorCovariance);

  // Block j of the gain revises x[t + 1 - j], and A carries each revision forward.
  this->Gains.assign(lags, Matrix::Zero(count, count));
  this->Gains[0] = gain.topRows(count);
  for (Index lag = 1; lag < lags; ++lag)
  {
    for (Index later = lag; later < lags; ++later)
    {
      this->Gains[lag] += this->Dynamics[later] * gain.middleRows((later - lag + 1) * count, count);
    }
  }
}

Network InnovationsForm(const Model& model)
{
  const Index sites = model.Membership.rows(), count = model.Membership.cols();
  const LatentPredictor predictor(model);
  const Whitening local = WhiteningOf(model.Local);
  Network form = model.Local;
  form.Nodes.resize(sites + 2 * count, { {}, {}, 0, {} });
  for (Edge edge : model.Global.Edges)
  {
    edge.Source += sites;
    edge.Target += sites;
    form.Edges.push_back(std::move(edge));
  }
  for (Index k = 0; k < count; ++k)
  {
    form.Nodes[sites + k].OwnLags = model.Global.Nodes[k].OwnLags;
    for (Index site = 0; site < sites; ++site)
    {
      Connect(form, sites + k, site, Vector::Constant(1, model.Membership(site, k)));
    }
    ConnectErrors(form, sites + count + k, predictor.Gather.row(k), local, model.Membership);
    for (Index source = 0; source < count; ++source)
    {
      const Vector kernel = Vector::NullaryExpr(predictor.Gains.size() + 1,
        [&](Index lag) { return lag == 0 ? 0 : predictor.Gains[lag - 1](k, source); });
      Connect(form, sites + count + source, sites + k, kernel);
    }
  }
  return form;
}

} // namespace multiscale
