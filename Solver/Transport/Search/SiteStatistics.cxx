// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/SiteStatistics.h"

#include "Solver/Parallel/Distribute.h"
#include "Solver/Parallel/SiteSums.h"
#include "Solver/Statistics/PairCounts.h"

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
  , Errors(derived)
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

  const Stretches covered =
    PresentRows(Signal((this->Covered.array() > 0).select(this->Covered, Missing)),
      { 0, static_cast<int>(own.rows()) });
  this->Present.resize(sites);
  this->Present.resize(sites + derived, covered);
  this->PossiblePairs = PairCounts(covered, own.rows(), reach).With(covered).cwiseMax(1);
}

void SiteStatistics::Put(int first, const Series& values, const Signal& errorFilter)
{
  for (int series = first; series < first + values.cols(); ++series)
  {
    this->Others[series - this->Sites.Count()] =
      values.col(series - first).cwiseProduct(this->Covered);
    this->Errors[series - this->Sites.Count()] = errorFilter;
    this->Spectra[series] = {};
  }
  this->Pairs.Forget(first, values.cols());
}

Index SiteStatistics::TileSize() const
{
  // The pools reach beyond a tile, so the smaller it is, the more often a series is transformed.
  constexpr Index SpectraBytes = 40'000'000, Smallest = 72, Largest = 384;
  return std::clamp<Index>(
    SpectraBytes / (2 * sizeof(float) * this->Sites.Steps()), Smallest, Largest);
}

void SiteStatistics::Hold(const std::vector<int>& series, Monitor& monitor)
{
  const std::vector<int> needed = Distinct({ series });
  if (static_cast<Index>(Distinct({ this->Transformed, needed }).size()) > 2 * this->TileSize())
  {
    this->DropSpectra(needed);
  }
  std::vector<int> lacking;
  std::copy_if(needed.begin(), needed.end(), std::back_inserter(lacking),
    [&](int one) { return this->Spectra[one].size() == 0; });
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
  if (this->HasGaps() && site && this->GapFactors[series].size() == 0)
  {
    const Stretches& present = this->Present[series] =
      PresentRows(values, { 0, static_cast<int>(values.size()) });
    const Signal pairs = PairCounts(present, values.size(), this->Pairs.Reach()).With(present);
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
  // Averages over a handful of pairs would be wild, so they shrink towards zero.
  const float fewest = std::min(20.0, this->CoveredSteps / 2);
  for (Index r = 0; r < count; ++r)
  {
    if (this->HasGaps())
    {
      const PairCounts pairs(
        this->Present[batch[r].First], this->Sites.Steps(), this->Pairs.Reach());
      for (Index p = 0; p < products[r].cols(); ++p)
      {
        products[r].col(p).array() /=
          pairs.With(this->Present[batch[r].Seconds[p]]).array().max(fewest);
      }
    }
    else
    {
      products[r] /= this->CoveredSteps;
    }
    const int first = batch[r].First, reach = this->Pairs.Reach();
    const auto& seconds = batch[r].Seconds;
    if (const auto self = std::find(seconds.begin(), seconds.end(), first);
        first >= this->Sites.Count() && self != seconds.end())
    {
      const Signal error = Autocorrelate(this->ErrorFilter(first), reach);
      products[r].col(self - seconds.begin()).tail(reach + 1) += error;
      products[r].col(self - seconds.begin()).head(reach) += error.tail(reach).reverse();
    }
    this->Pairs.Insert(batch[r], products[r]);
  }
}

} // namespace multiscale
