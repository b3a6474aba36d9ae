// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/SiteGraph.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Options.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Storage/Distribute.h"
#include "Solver/Transport/Partition.h"
#include "Solver/Transport/SlowDrivers.h"
#include "Solver/Transport/StationaryRegression.h"

#include <atomic>
#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

constexpr int Rounds = 4;
constexpr int FirstCandidates = 12;
constexpr int MostRegions = 24;

/// Nine in ten decoys stay below this chi-square on a record that follows the model.
constexpr double UsualDecoy = 8;

/// How much more the decoys earn than they should, or 1 if chance could explain it. A record that
/// is `suspect` already gets no benefit of the doubt.
double DecoyExcess(const std::vector<TargetFit>& fits, bool suspect)
{
  std::vector<double> decoys;
  for (const TargetFit& fit : fits)
  {
    const auto fair = fit.Decoys.head(std::min<Index>(FixedCandidates, fit.Decoys.size()));
    decoys.insert(decoys.end(), fair.begin(), fair.end());
  }
  const double excess = Quantile(decoys, 0.9) / UsualDecoy;
  return excess > (suspect ? 1.05 : 1.15 + 1.5 / std::sqrt(decoys.size() + 1)) ? excess : 1;
}

/// Surveys without a pass over the steps, for the first round.
std::vector<Survey> FirstSurveys(
  const std::vector<SourcePool>& pools, SiteStatistics& statistics, Monitor& monitor)
{
  std::vector<TargetFit> fits(pools.size());
  for (std::size_t target = 0; target < pools.size(); ++target)
  {
    const SourcePool& pool = pools[target];
    for (std::size_t place = 0; place < pool.Sites.size(); ++place)
    {
      if (place < FirstCandidates || PlaceOf(pool.Sites[place], pool.Required) >= 0)
      {
        fits[target].Candidates.push_back(pool.Sites[place]);
      }
    }
  }
  statistics.Require(Neighbourhoods(fits), monitor);
  std::vector<Survey> surveys(pools.size());
  ParallelFor(pools.size(),
    [&](Index target)
    {
      surveys[target].Fit = fits[target];
      surveys[target].Fit.Noise =
        FitNoise(statistics.Covariances(), target, {}, statistics.Steps());
    });
  return surveys;
}

Series CoarseInnovations(const std::vector<Survey>& surveys)
{
  Series coarse(surveys.front().Coarse.size(), surveys.size());
  ParallelFor(coarse.cols(), [&](Index site) { coarse.col(site) = surveys[site].Coarse; });
  return coarse;
}

/// Makes sure that the next screen looks at a source.
void Suggest(int source, TargetFit& fit)
{
  fit.Candidates.push_back(source);
  fit.Probability.conservativeResizeLike(Signal::Zero(fit.Candidates.size()));
  fit.MeanKernels.conservativeResizeLike(
    Eigen::MatrixXf::Zero(fit.MeanKernels.rows(), fit.Candidates.size()));
}

/// Links found before the drivers may only stand in for them, and would hide them from then on.
void DropDoubtfulLinks(std::vector<TargetFit>& fits)
{
  const auto doubtful = [](const Link& link) { return link.Evidence < 100; };
  for (TargetFit& fit : fits)
  {
    fit.Links.erase(std::remove_if(fit.Links.begin(), fit.Links.end(), doubtful), fit.Links.end());
  }
}

} // namespace

SiteGraph::SiteGraph(const ConditionedRecord& record, const Points& positions,
  const ShapeGrid& grid, const Knowledge& knowledge, const TransportOptions& options,
  Monitor& monitor)
  : Price(options.EdgePrice)
  , SlowDriverCount(options.SlowDrivers)
  , Record(record)
  , Positions(positions)
  , Grid(grid)
  , Known(knowledge)
  , Progress(monitor)
  , Averages(record.Values, MaximumCommonDrivers + MostRegions, grid.Lags + NoiseOrder)
{
}

std::vector<TargetFit> SiteGraph::Fit(const std::vector<SourcePool>& pools, bool lookFar)
{
  const std::vector<Region> regions = lookFar ? this->MakeRegions() : std::vector<Region>();
  double price = this->Price > 0 ? this->Price : OrdinaryPrice;
  for (int attempt = 1;; ++attempt)
  {
    // Each price starts afresh, so that entering the last one gives the same result.
    auto [fits, drivers] = this->FitAtPrice(pools, price, regions);
    const double excess =
      this->Price > 0 || attempt == 3 ? 1 : DecoyExcess(fits, this->Record.Steadied());
    if (excess == 1 || this->Progress.ShouldFinish())
    {
      this->Price = price;
      this->SlowDriverCount = drivers;
      return std::move(fits);
    }
    price = std::round(std::min(price * excess, 999'999.0));
  }
}

std::vector<Region> SiteGraph::MakeRegions()
{
  const int sites = this->Positions.cols();
  std::vector<Region> regions(std::clamp(sites / 16, 2, MostRegions));
  const std::vector<int> regionOf = PartitionSites({}, this->Positions, regions.size());
  for (int site = 0; site < sites; ++site)
  {
    regions[regionOf[site]].Sites.push_back(site);
  }
  std::vector<std::vector<int>> alone;
  for (Region& region : regions)
  {
    region.Sum = sites + MaximumCommonDrivers + alone.size();
    alone.push_back({ region.Sum });
  }
  Series sums = Series::Zero(this->Record.Values.rows(), regions.size());
  ParallelFor(regions.size(),
    [&](Index r)
    {
      const Signal weight = Signal::Constant(1, 1 / std::sqrt(regions[r].Sites.size()));
      for (const int site : regions[r].Sites)
      {
        AddFiltered(this->Record.Values.col(site), weight, sums.col(r));
      }
    });
  this->Averages.Put(regions.front().Sum, sums);
  this->Averages.Require(alone, this->Progress);
  return regions;
}

std::pair<std::vector<TargetFit>, int> SiteGraph::FitAtPrice(
  std::vector<SourcePool> pools, double price, const std::vector<Region>& regions)
{
  const int sites = pools.size();
  const Vector samples = this->Record.Reliability * this->Averages.Steps() * OrdinaryPrice / price;
  FlowPrior prior(this->Positions, pools);
  std::optional<SlowDrivers> slow;
  std::vector<int> drivers;
  const TargetSteps steps{ this->Averages, this->Grid, prior, pools, drivers, samples,
    !this->Record.Steadied() };
  const auto searchAll = [&](const std::vector<Survey>& surveys, int round)
  {
    std::atomic<int> searched = 0;
    return Distribute(sites,
      [&](Index target)
      {
        this->Progress.Advance((round + ++searched / (sites + 0.0)) / (Rounds + 1));
        return steps.Search(target, surveys[target]);
      });
  };

  std::vector<TargetFit> fits = searchAll(FirstSurveys(pools, this->Averages, this->Progress), 0);
  for (int round = 1; round < Rounds + !drivers.empty() && !this->Progress.ShouldFinish(); ++round)
  {
    prior.Learn(fits, round == 1 ? FirstCandidates : sites);
    const std::vector<Region> none;
    // The first screen takes the whole pool, later ones only what the prior leaves a chance.
    const double screened = round == 1 ? -RequiredLogOdds : -4;
    const std::vector<Survey> surveys = Distribute(sites,
      [&](Index target)
      {
        this->Progress.Advance(0);
        return steps.Examine(target, fits[target], screened, round == 1 ? regions : none);
      });
    std::transform(
      surveys.begin(), surveys.end(), fits.begin(), [](const Survey& s) { return s.Fit; });
    this->Averages.Require(Neighbourhoods(fits, drivers), this->Progress);
    fits = searchAll(surveys, round);

    for (int target = 0; target < sites; ++target)
    {
      for (const int source : surveys[target].FarSources)
      {
        if (this->Known.Allows(source, target))
        {
          pools[target].Add(source, sites / 2);
          Suggest(source, fits[target]);
        }
      }
    }
    if (round == 1)
    {
      drivers.resize(slow.emplace(CoarseInnovations(surveys), this->SlowDriverCount).Count());
      std::iota(drivers.begin(), drivers.end(), sites);
    }
    if (!drivers.empty() && round < Rounds && !this->Progress.ShouldFinish())
    {
      this->Averages.Put(
        sites, slow->Track(CoarseInnovations(surveys), this->Record.Values.rows()));
      if (round == 1)
      {
        DropDoubtfulLinks(fits);
      }
    }
  }
  return { std::move(fits), static_cast<int>(drivers.size()) };
}

} // namespace multiscale
