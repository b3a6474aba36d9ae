// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/SlowDrivers.h"

#include "Solver/Options.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/SiteSums.h"

#include <cmath>
#include <utility>

namespace multiscale
{
namespace
{

/// Drivers are told from the sites' own innovations by their variance over so many blocks.
constexpr Index BlocksPerSpan = 32 / SlowDrivers::Block;
constexpr Index MostAutomaticDrivers = 8;

/// The sums over spans, as columns of unit length, and the lengths that they had.
std::pair<Series, Signal> Spans(const Series& coarse)
{
  Series spans(coarse.rows() / BlocksPerSpan, coarse.cols());
  Signal sizes(coarse.cols());
  ParallelFor(coarse.cols(),
    [&](Index site)
    {
      const Signal sums = SumBlocks(coarse.col(site), BlocksPerSpan);
      sizes(site) = sums.norm() + 1e-12F;
      spans.col(site) = sums / sizes(site);
    });
  return { std::move(spans), sizes };
}

} // namespace

SlowDrivers::SlowDrivers(const Series& coarse, Holdings held, int count)
  : Held(std::move(held))
{
  const Series spans = Spans(coarse).first;
  // A driver needs several sites and several spans to itself.
  const Index sites = this->Held.Total(spans.cols()), room = std::min(spans.rows(), sites) / 8;
  const Index tried = std::min(std::max<Index>(count, MostAutomaticDrivers), count == 0 ? 0 : room);
  // Starting from spans of the data makes the result independent of the order of the sites.
  const Index stride = std::max<Index>(spans.rows() / MaximumCommonDrivers, 1);
  this->Loadings =
    Join(this->Held, Eigen::MatrixXf(spans(Eigen::seqN(0, tried, stride), Eigen::all).transpose()));
  Signal eigenvalues;
  for (int iteration = 0; iteration < 10 && tried > 0; ++iteration)
  {
    eigenvalues = this->Iterate(spans);
  }
  if (count < 0 && tried > 0)
  {
    // Independent series reach the edge of the Marchenko-Pastur law.
    const double edge = std::pow(1 + std::sqrt(static_cast<double>(sites) / spans.rows()), 2);
    count = (eigenvalues.array() > 1.5 * edge).count();
  }
  this->Loadings.conservativeResize(Eigen::NoChange, std::clamp<Index>(count, 0, tried));
}

Series SlowDrivers::Track(const Series& coarse, Index steps)
{
  const auto [spans, sizes] = Spans(coarse);
  this->Iterate(spans);
  const Eigen::MatrixXf weights =
    Join(this->Held, sizes).cwiseInverse().asDiagonal() * this->Loadings;
  const Series sums = WeightedSums(this->Held, coarse, weights);
  Series held = Series::Zero(steps, this->Count());
  for (Index d = 0; d < held.cols(); ++d)
  {
    // A block's sum is known from its last step on.
    for (Index t = Block - 1; t < steps; ++t)
    {
      held(t, d) = sums((t + 1) / Block - 1, d);
    }
    held.col(d) = held.col(d).normalized() * std::sqrt(steps);
  }
  return held;
}

Eigen::MatrixXf SlowDrivers::Kernels(const SignalView& taps, int lags)
{
  const Eigen::ArrayXf lag = Eigen::ArrayXf::LinSpaced(lags + 1, 0, lags);
  const Eigen::ArrayXf fade = (3 - 3 * lag / (lags + 1)).min(1);
  Eigen::MatrixXf kernels(lags + 1, 2);
  for (Index k = 0; k < kernels.cols(); ++k)
  {
    const float memory = k == 0 ? 8 : 32;
    kernels.col(k) = fade * Unfilter(lag.min(1) * (-lag / memory).exp(), taps).array();
  }
  return kernels;
}

Signal SlowDrivers::Iterate(const Series& spans)
{
  Eigen::MatrixXf& loadings = this->Loadings;
  loadings = ProductsWithSites(this->Held, spans, WeightedSums(this->Held, spans, loadings));
  Signal eigenvalues(loadings.cols());
  for (Index d = 0; d < loadings.cols(); ++d)
  {
    for (Index earlier = 0; earlier < d; ++earlier)
    {
      loadings.col(d) -= loadings.col(earlier).dot(loadings.col(d)) * loadings.col(earlier);
    }
    eigenvalues(d) = loadings.col(d).norm();
    loadings.col(d).normalize();
  }
  return eigenvalues;
}

} // namespace multiscale
