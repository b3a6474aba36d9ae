// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/GlobalKernels.h"

#include "Solver/Hierarchy/Proximal.h"
#include "Solver/Hierarchy/Whitening.h"
#include "Solver/Paper/Edges.h"
#include "Solver/Parallel/Parallel.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{
namespace
{

/// The alternating fit returns here with new covariances, so one visit need not converge.
constexpr int ProximalSteps = 6;

/// The covariance of each of the `rows` components, at the lags 1 to P, with the sum of the
/// `sources` filtered by their kernels.
Vector GramTimes(const LatentCovariance& covariance, const std::vector<int>& rows,
  const std::vector<int>& sources, const Vector& kernels, Index lags)
{
  Vector product = Vector::Zero(rows.size() * lags);
  for (std::size_t s = 0; s < sources.size(); ++s)
  {
    const Vector reversed = kernels.segment(s * lags, lags).reverse();
    for (std::size_t r = 0; r < rows.size() && !reversed.isZero(0); ++r)
    {
      // A Toeplitz matrix with its columns reversed is a view of its lags.
      const Eigen::Map<const Matrix, 0, Eigen::OuterStride<>> block(
        &covariance.Values(
          covariance.Reach + 1 - lags, sources[s] * covariance.Components + rows[r]),
        lags, lags, Eigen::OuterStride<>(1));
      product.segment(r * lags, lags).noalias() += block * reversed;
    }
  }
  return product;
}

/// For each target, one column per source and one row per lag from 1.
std::vector<Matrix> KernelsOf(const Network& network, Index lags)
{
  const Whitening whitening = WhiteningOf(network);
  std::vector<Matrix> kernels(whitening.size(), Matrix::Zero(lags, whitening.size()));
  for (std::size_t target = 0; target < whitening.size(); ++target)
  {
    for (const WhiteningTerm& term : whitening[target])
    {
      const Index size = term.Kernel.size() - 1;
      kernels[target].col(term.Source).head(size) = -term.Kernel.tail(size);
    }
  }
  return kernels;
}

} // namespace

Network GlobalKernels::Estimate(const LatentCovariance& covariance, const Network& previous) const
{
  const int count = covariance.Components;
  std::vector<Matrix> kernels = KernelsOf(previous, this->Lags);
  ParallelFor(count, [&](Index target) { this->FitTarget(covariance, target, kernels[target]); });

  Network network;
  network.Nodes.resize(count);
  for (int target = 0; target < count; ++target)
  {
    for (int source = 0; source < count; ++source)
    {
      SetKernel(network, source, target, kernels[target].col(source));
    }
  }
  const Vector variances = InnovationCovariances(WhiteningOf(network), covariance);
  for (int k = 0; k < count; ++k)
  {
    network.Nodes[k].InnovationVariance = std::max(variances(k), 0.0);
  }
  return network;
}

double GlobalKernels::Penalty(const Network& network) const
{
  double sum = 0;
  for (const Node& node : network.Nodes)
  {
    sum += node.OwnLags.norm();
  }
  for (const Edge& edge : network.Edges)
  {
    const auto kernel = edge.Kernel.tail(this->Lags);
    sum += this->PenaltyOf(edge.Target, edge.Source, kernel).Norm(kernel);
  }
  return this->Weight * sum;
}

KernelPenalty GlobalKernels::PenaltyOf(
  int target, int source, const Eigen::Ref<const Vector>& kernel) const
{
  if (this->IsPlain(target, source))
  {
    return KernelPenalty(this->Lags);
  }
  const double delay = this->Delays(target, source);
  return { this->Lags, delay, BestSharpness(kernel, delay, this->MinimumSharpness), this->Ridge };
}

KernelPenalty GlobalKernels::KindestPenalty(
  int target, int source, const Eigen::Ref<const Vector>& slope) const
{
  KernelPenalty best = this->PenaltyOf(target, source, Vector::Zero(this->Lags));
  double bestNorm = best.DualNorm(slope), sharpness = 1;
  while (!this->IsPlain(target, source) && sharpness > std::max(this->MinimumSharpness, 1e-3))
  {
    const KernelPenalty other(this->Lags, this->Delays(target, source), sharpness, this->Ridge);
    if (const double norm = other.DualNorm(slope); norm > bestNorm)
    {
      best = other;
      bestNorm = norm;
    }
    sharpness /= 4;
  }
  return best;
}

void GlobalKernels::FitTarget(const LatentCovariance& covariance, int target, Matrix& kernels) const
{
  const int count = covariance.Components, lags = this->Lags;
  std::vector<int> all(count);
  std::iota(all.begin(), all.end(), 0);
  const Matrix slopes = covariance.Values.block(covariance.Reach + 1, target * count, lags, count);
  const Matrix pull =
    slopes - GramTimes(covariance, all, all, kernels.reshaped(), lags).reshaped(lags, count);

  // Only kernels that are not zero, or would not stay so, take steps.
  std::vector<int> sources;
  std::vector<KernelPenalty> penalties;
  double startPenalty = 0, curvature = 0;
  for (const int source : all)
  {
    const bool absent = kernels.col(source).isZero(0);
    const KernelPenalty penalty = absent ? this->KindestPenalty(target, source, pull.col(source))
                                         : this->PenaltyOf(target, source, kernels.col(source));
    if (!absent || penalty.DualNorm(pull.col(source)) > this->Weight)
    {
      sources.push_back(source);
      penalties.push_back(penalty);
      startPenalty += this->Weight * penalty.Norm(kernels.col(source));
      curvature = std::max(curvature, covariance(source, source, 0));
    }
  }

  const ProximalStep step = [&](Vector& point, double size)
  {
    double sum = 0;
    for (std::size_t s = 0; s < sources.size(); ++s)
    {
      penalties[s].Shrink(point.segment(s * lags, lags), size * this->Weight);
      sum += penalties[s].Norm(point.segment(s * lags, lags));
    }
    return this->Weight * sum;
  };
  Vector point = kernels(Eigen::all, sources).reshaped();
  DescendProximally([&](const Vector& v)
    { return GramTimes(covariance, sources, sources, v, lags); },
    curvature, slopes(Eigen::all, sources).reshaped(), step, startPenalty, ProximalSteps,
    1e-6 * covariance(target, target, 0), point);
  kernels(Eigen::all, sources) = point.reshaped(lags, sources.size());
}

} // namespace multiscale
