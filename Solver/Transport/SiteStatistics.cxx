// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/SiteStatistics.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Storage/Distribute.h"

namespace multiscale
{
namespace
{

/// A series that lacks no more than this share of its steps is averaged as if it were whole.
constexpr double NegligibleGaps = 0.002;

} // namespace

SiteStatistics::SiteStatistics(const Series& values, int derived, int reach)
  : Sites(values)
  , Others(derived)
  , Spectra(reach)
  , Pairs(values.cols() + derived, reach)
  , Covered(Signal::Ones(values.rows()))
  , CoveredSteps(values.rows())
  , Coverages(Vector::Ones(values.cols() + derived))
  , GapFactors(values.cols() + derived)
{
  const int sites = values.cols(), all = sites + derived;
  this->Spectra.Assign(values);
  Vector counts(sites);
  ParallelFor(sites, [&](Index site) { counts(site) = Presence(values.col(site)).sum(); });
  if (counts.minCoeff() >= (1 - NegligibleGaps) * values.rows())
  {
    return;
  }

  Signal seen = Signal::Zero(values.rows());
  for (Index site = 0; site < sites; ++site)
  {
    seen += Presence(values.col(site));
  }
  this->Covered = (RunningMean(seen, 8).array() > 0).cast<float>();
  this->CoveredSteps = std::max(this->Covered.sum(), 1.0F);
  this->Coverages.head(sites) = counts.cwiseMax(1) / this->CoveredSteps;

  Series masks = this->Covered.replicate(1, all + 1);
  ParallelFor(sites, [&](Index site) { masks.col(site) = Presence(values.col(site)); });
  this->Masks.emplace(reach).Assign(masks);
  const Signal possible = this->Masks->Products(all, { all }).cwiseMax(1);
  ParallelFor(sites,
    [&](Index site)
    {
      const float square = std::pow(this->Coverages(site), 2);
      const Signal pairs = this->Masks->Products(site, { static_cast<int>(site) });
      this->GapFactors[site] = pairs.cwiseQuotient(possible).array() / square - 1;
    });
}

void SiteStatistics::Put(int first, const Series& values)
{
  for (int series = first; series < first + values.cols(); ++series)
  {
    this->Others[series - this->Sites.cols()] =
      values.col(series - first).cwiseProduct(this->Covered);
    this->Pairs.Forget(series);
  }
  this->Spectra.Put(first, values.array().colwise() * this->Covered.array());
}

void SiteStatistics::Require(const std::vector<std::vector<int>>& groups, Monitor& monitor)
{
  const std::vector<std::vector<int>> lacking = this->Pairs.Lacking(groups);
  std::vector<Eigen::MatrixXf> averages = Distribute(lacking.size(),
    [&](Index first)
    {
      monitor.Advance(0);
      return lacking[first].empty() ? Eigen::MatrixXf() : this->Average(first, lacking[first]);
    });
  for (std::size_t first = 0; first < lacking.size(); ++first)
  {
    this->Pairs.Insert(first, lacking[first], std::move(averages[first]));
  }
}

Eigen::MatrixXf SiteStatistics::ProductsWith(
  const SignalView& signal, const std::vector<int>& others) const
{
  const Signal steps = (this->Coverages(others) * this->CoveredSteps).cast<float>();
  return this->Spectra.ProductsAhead(signal, others) * steps.cwiseInverse().asDiagonal();
}

Signal SiteStatistics::GapNoise(int series) const
{
  const Signal& factors = this->GapFactors[series];
  return factors.size() > 0 ? factors.cwiseProduct(this->Pairs.Autocovariance(series)) : factors;
}

Eigen::MatrixXf SiteStatistics::Average(int first, const std::vector<int>& seconds) const
{
  Eigen::MatrixXf products = this->Spectra.Products(first, seconds);
  if (!this->Masks)
  {
    return products / this->CoveredSteps;
  }
  // Averages over a handful of pairs would be wild, so they shrink towards zero.
  const Eigen::MatrixXf pairs = this->Masks->Products(first, seconds);
  return products.cwiseQuotient(pairs.cwiseMax(std::min(20.0, this->CoveredSteps / 2)));
}

} // namespace multiscale
