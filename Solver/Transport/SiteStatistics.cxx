// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/SiteStatistics.h"

#include "Solver/Core/Distribute.h"
#include "Solver/Core/SiteSums.h"

#include <algorithm>

namespace multiscale
{
namespace
{

/// A series that lacks no more than this share of its steps is averaged as if it were whole.
constexpr double NegligibleGaps = 0.002;

} // namespace

SiteStatistics::SiteStatistics(const Series& own, const Holdings& held, int derived, int reach)
  : Sites(own, held)
  , Others(derived)
  , Spectra(reach)
  , Pairs(this->Sites.Count() + derived, reach)
  , Covered(Signal::Ones(own.rows()))
  , CoveredSteps(own.rows())
  , Coverages(Vector::Ones(this->Sites.Count() + derived))
  , GapFactors(this->Sites.Count() + derived)
{
  const int sites = this->Sites.Count();
  this->Spectra.Reserve(sites + derived, own.rows());
  const auto presence = [&](Index column) { return Presence(own.col(column)); };
  const std::vector<double> counts =
    ForEachSite(held, own.cols(), [&](Index column) -> double { return presence(column).sum(); });
  if (*std::min_element(counts.begin(), counts.end()) >= (1 - NegligibleGaps) * own.rows())
  {
    return;
  }

  const Signal seen = SumOverSites(held, own.cols(), own.rows(), presence);
  this->Covered = (RunningMean(seen, 8).array() > 0).cast<float>();
  this->CoveredSteps = std::max(this->Covered.sum(), 1.0F);
  this->Coverages.head(sites) = Vector::Map(counts.data(), sites).cwiseMax(1) / this->CoveredSteps;

  BlockSpectra& masks = this->Masks.emplace(reach);
  masks.Reserve(sites + 1, own.rows());
  masks[sites] = masks.Transform(this->Covered);
  this->PossiblePairs = masks.Products({ { &masks[sites], { sites } } }).front().cwiseMax(1);
}

void SiteStatistics::Put(int first, const Series& values)
{
  for (int series = first; series < first + values.cols(); ++series)
  {
    this->Others[series - this->Sites.Count()] =
      values.col(series - first).cwiseProduct(this->Covered);
    this->Spectra[series] = {};
  }
  this->Pairs.Forget(first, values.cols());
}

Index SiteStatistics::TileSize() const
{
  // The pools reach beyond a tile, so the smaller it is, the more often a series is transformed.
  constexpr Index SpectraBytes = 40'000'000, Smallest = 96, Largest = 384;
  return std::clamp<Index>(
    SpectraBytes / (2 * sizeof(float) * this->Sites.Steps()), Smallest, Largest);
}

void SiteStatistics::Hold(
  const std::vector<int>& series, const std::vector<int>& plain, Monitor& monitor)
{
  const std::vector<int> needed = Distinct({ series });
  if (static_cast<Index>(Distinct({ this->Transformed, needed }).size()) > 2 * this->TileSize())
  {
    this->DropSpectra(needed);
  }
  std::vector<int> lacking;
  std::copy_if(needed.begin(), needed.end(), std::back_inserter(lacking),
    [&](int one) { return this->Spectra[one].size() == 0; });
  std::vector<int> read = Distinct({ lacking, plain });
  read.erase(std::lower_bound(read.begin(), read.end(), this->Sites.Count()), read.end());
  this->Sites.Borrow(read);

  this->Transformed = Distinct({ this->Transformed, needed });
  ParallelFor(lacking.size(),
    [&](Index place)
    {
      monitor.Advance(0);
      this->TransformSeries(lacking[place]);
    });
  std::vector<std::vector<int>> alone(needed.size());
  std::transform(
    needed.begin(), needed.end(), alone.begin(), [](int one) { return std::vector{ one }; });
  this->Require(alone, monitor);
}

void SiteStatistics::DropSpectra(const std::vector<int>& kept)
{
  std::vector<int> left;
  for (const int series : this->Transformed)
  {
    if (std::binary_search(kept.begin(), kept.end(), series))
    {
      left.push_back(series);
      continue;
    }
    this->Spectra[series] = {};
    if (this->Masks && series < this->Sites.Count())
    {
      (*this->Masks)[series] = {};
    }
  }
  this->Transformed = std::move(left);
}

void SiteStatistics::Require(const std::vector<std::vector<int>>& groups, Monitor& monitor)
{
  const std::vector<PairCovariances::Partners> lacking = this->Pairs.Lacking(groups);
  ParallelForRuns(lacking.size(), BlockSpectra::Batch,
    [&](Index first, Index count)
    {
      monitor.Advance(0);
      this->Average(&lacking[first], count);
    });
}

std::vector<Eigen::MatrixXf> SiteStatistics::ProductsWith(
  const std::vector<BlockSpectra::Request>& requests) const
{
  std::vector<Eigen::MatrixXf> products = this->Spectra.ProductsAhead(requests);
  for (std::size_t r = 0; r < requests.size(); ++r)
  {
    const Signal steps = (this->Coverages(requests[r].Seconds) * this->CoveredSteps).cast<float>();
    products[r] *= steps.cwiseInverse().asDiagonal();
  }
  return products;
}

Signal SiteStatistics::GapNoise(int series) const
{
  const Signal& factors = this->GapFactors[series];
  return factors.size() > 0 ? factors.cwiseProduct(this->Pairs.Autocovariance(series)) : factors;
}

void SiteStatistics::TransformSeries(int series)
{
  const bool site = series < this->Sites.Count();
  const SignalView values =
    site ? SignalView(this->Sites[series]) : SignalView(this->Derived(series));
  if (this->Masks && site)
  {
    BlockSpectra& masks = *this->Masks;
    masks[series] = masks.Transform(Presence(values));
    const Signal pairs = masks.Products({ { &masks[series], { series } } }).front();
    const float square = std::pow(this->Coverages(series), 2);
    this->GapFactors[series] = pairs.cwiseQuotient(this->PossiblePairs).array() / square - 1;
  }
  this->Spectra[series] = this->Spectra.Transform(values);
}

void SiteStatistics::Average(const PairCovariances::Partners* batch, Index count)
{
  std::vector<BlockSpectra::Request> requests(count);
  std::transform(batch, batch + count, requests.begin(),
    [&](const auto& pairs) -> BlockSpectra::Request {
      return { &this->Spectra[pairs.First], pairs.Seconds };
    });
  std::vector<Eigen::MatrixXf> products = this->Spectra.Products(requests);
  if (!this->Masks)
  {
    for (Index r = 0; r < count; ++r)
    {
      this->Pairs.Insert(batch[r], products[r] / this->CoveredSteps);
    }
    return;
  }

  for (Index r = 0; r < count; ++r)
  {
    std::vector<int>& seconds = requests[r].Seconds;
    requests[r].First = &(*this->Masks)[this->MaskOf(batch[r].First)];
    std::transform(
      seconds.begin(), seconds.end(), seconds.begin(), [&](int one) { return this->MaskOf(one); });
  }
  const std::vector<Eigen::MatrixXf> pairs = this->Masks->Products(requests);
  // Averages over a handful of pairs would be wild, so they shrink towards zero.
  const float fewest = std::min(20.0, this->CoveredSteps / 2);
  for (Index r = 0; r < count; ++r)
  {
    this->Pairs.Insert(batch[r], products[r].cwiseQuotient(pairs[r].cwiseMax(fewest)));
  }
}

} // namespace multiscale
