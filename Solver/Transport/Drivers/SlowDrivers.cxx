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

constexpr Index MostAutomaticDrivers = 8;

/// A slow driver needs so many sites, and so many spans, to itself.
constexpr Index SitesPerDriver = 8;

/// A driver's eigenvalue is this many times the largest that independent series reach.
constexpr double ClearEigenvalue = 1.5;
constexpr int SubspaceIterations = 10;

Signal Sizes(const Series& spans)
{
  return spans.colwise().norm().array() + 1e-12F;
}

} // namespace

SlowDrivers::SlowDrivers(const Series& spans, Holdings held, int count)
  : Held(std::move(held))
{
  const Series standardised = spans * Sizes(spans).cwiseInverse().asDiagonal();
  const Index sites = this->Held.Total(spans.cols());
  const Index room = count == 0 ? 0 : std::min(spans.rows(), sites) / SitesPerDriver;
  const Index tried = std::min(std::max<Index>(count, MostAutomaticDrivers), room);
  // Starting from spans of the data makes the result independent of the order of the sites.
  const Index stride = std::max<Index>(spans.rows() / MaximumCommonDrivers, 1);
  this->Loadings = Join(this->Held,
    Eigen::MatrixXf(standardised(Eigen::seqN(0, tried, stride), Eigen::all).transpose()));
  Signal eigenvalues;
  for (int iteration = 0; iteration < SubspaceIterations && tried > 0; ++iteration)
  {
    eigenvalues = this->Iterate(standardised);
  }
  if (count < 0 && tried > 0)
  {
    // Independent series reach the edge of the Marchenko-Pastur law.
    const double edge = std::pow(1 + std::sqrt(static_cast<double>(sites) / spans.rows()), 2);
    count = (eigenvalues.array() > ClearEigenvalue * edge).count();
  }
  this->Loadings.conservativeResize(Eigen::NoChange, std::clamp<Index>(count, 0, tried));
}

Series SlowDrivers::Track(
  const Series& spans, Index steps, const std::function<Signal(Index)>& innovationsOf)
{
  const Signal sizes = Sizes(spans);
  this->Iterate(spans * sizes.cwiseInverse().asDiagonal());
  ExactSum sums(steps, this->Count());
  ForEachGroup(spans.cols(),
    [&](Index first, Index count)
    {
      Series group(steps, count);
      for (Index column = 0; column < count; ++column)
      {
        group.col(column) =
          innovationsOf(first + column) * (std::sqrt(steps) / sizes(first + column));
      }
      for (Index d = 0; d < this->Count(); ++d)
      {
        sums.Add(d, group * this->Loadings.col(d).segment(this->Held.First() + first, count));
      }
    });
  Series past = Series::Zero(steps, this->Count());
  past.bottomRows(steps - 1) = sums.Total(this->Held).topRows(steps - 1);
  for (Index d = 0; d < past.cols(); ++d)
  {
    past.col(d) = past.col(d).normalized() * std::sqrt(steps);
  }
  return past;
}

Eigen::MatrixXf SlowDrivers::Answers(int lags)
{
  const Eigen::ArrayXf lag = Eigen::ArrayXf::LinSpaced(lags + 1, 0, lags);
  Eigen::MatrixXf kernels(lags + 1, 2);
  kernels << (-4 * lag / Span).exp(), (-lag / Span).exp();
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
