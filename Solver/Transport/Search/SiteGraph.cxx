// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/SiteGraph.h"

#include "Solver/Options.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Drivers/SlowDrivers.h"
#include "Solver/Transport/Search/Rounds.h"

#include <cmath>
#include <numeric>
#include <optional>

namespace multiscale
{
namespace
{

constexpr int FirstCandidates = 12;

/// Nine in ten decoys stay below this chi-square on a record that follows the model.
constexpr double UsualDecoy = 8;

/// Once slow drivers are allowed for, later rounds do not bring such an excess back to 1.
constexpr double PlainExcess = 1.5;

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

/// Puts each target's far `sources` in its pool, and makes sure that the next screen looks at them.
void AddFarSources(const std::vector<std::vector<int>>& sources, const Knowledge& knowledge,
  std::vector<SourcePool>& pools, std::vector<TargetFit>& fits)
{
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    TargetFit& fit = fits[target];
    for (const int source : sources[target])
    {
      if (knowledge.Allows(source, target))
      {
        pools[target].Add(source, fits.size() / 2);
        fit.Candidates.push_back(source);
        fit.Probability.conservativeResizeLike(Signal::Zero(fit.Candidates.size()));
        fit.MeanKernels.conservativeResizeLike(
          Eigen::MatrixXf::Zero(fit.MeanKernels.rows(), fit.Candidates.size()));
      }
    }
  }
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

SharedStatistics::SharedStatistics(const ConditionedRecord& record, int lags)
  : Regions(record.Scale.size(), record.Scale.size() + MaximumCommonDrivers)
  , Statistics(record.Values, record.Held, MaximumCommonDrivers + this->Regions.All.size(),
      lags + NoiseOrder)
{
  this->Statistics.Put(this->Regions.All.front(), this->Regions.SumUp(this->Statistics.Sites));
}

double SearchBytes(const ConditionedRecord& record, int lags)
{
  constexpr double SpectraAtOnce = 1500, PairsPerSite = 100, KernelsPerFit = 60;
  const double sites = record.Scale.size(), own = record.Values.cols();
  // Spectra take two floats per step; coarse innovations, regions and gaps take the rest.
  const double series = 2 * std::min(sites, SpectraAtOnce) + own / 2 + sites / 4;
  return sizeof(float) *
    (series * record.Values.rows() +
      (2 * PairsPerSite * own + KernelsPerFit * sites) * (lags + NoiseOrder));
}

SiteGraph::SiteGraph(const ConditionedRecord& record, SharedStatistics& shared,
  const Points& positions, const ShapeGrid& grid, const Knowledge& knowledge,
  const TransportOptions& options, Monitor& monitor)
  : Price(options.EdgePrice)
  , SlowDriverCount(options.SlowDrivers)
  , Record(record)
  , Positions(positions)
  , Grid(grid)
  , Known(knowledge)
  , Progress(monitor)
  , Shared(shared)
{
}

std::vector<TargetFit> SiteGraph::Fit(const std::vector<SourcePool>& pools, bool lookFar)
{
  const Regions regions = lookFar ? this->Shared.Regions : Regions();
  double price = this->Price > 0 ? this->Price : OrdinaryPrice;
  for (int attempt = 1;; ++attempt)
  {
    // Each price starts afresh, so that entering the last one gives the same result.
    auto [fits, drivers] = this->FitAtPrice(
      pools, price, regions, attempt == 1 && this->Price <= 0 && !this->Record.Steadied());
    const double excess =
      this->Price > 0 || attempt == 3 ? 1 : DecoyExcess(fits, this->Record.Steadied());
    if (excess == 1 || this->Progress.ShouldFinish())
    {
      this->Price = price;
      this->SlowDriverCount = drivers;
      this->Shared.Statistics.DropSpectra();
      return std::move(fits);
    }
    price = std::round(std::min(price * excess, 999'999.0));
  }
}

SiteGraph::Attempt SiteGraph::FitAtPrice(
  std::vector<SourcePool> pools, double price, const Regions& regions, bool trial)
{
  const int sites = pools.size();
  SiteStatistics& statistics = this->Shared.Statistics;
  const Vector samples = this->Record.Reliability * statistics.Steps() * OrdinaryPrice / price;
  FlowPrior prior(this->Positions, pools);
  std::optional<SlowDrivers> slow;
  std::vector<int> drivers;
  std::vector<TargetFit> fits(sites);
  const TargetSteps steps{ statistics, this->Grid, prior, pools, fits, drivers, samples,
    !this->Record.Steadied() };
  Rounds rounds(steps, statistics, this->Progress);

  rounds.Start(FirstCandidates);
  for (int round = 1; round < UsualRounds + !drivers.empty() && !this->Progress.ShouldFinish();
       ++round)
  {
    prior.Learn(fits, round == 1 ? FirstCandidates : sites);
    // The first screen takes the whole pool, later ones only what the prior leaves a chance.
    rounds.Refine(round == 1 ? -RequiredLogOdds : -4, round == 1 ? regions : Regions());
    if (round == 1)
    {
      AddFarSources(rounds.FarSources(), this->Known, pools, fits);
      drivers.resize(slow.emplace(rounds.Coarse, this->Record.Held, this->SlowDriverCount).Count());
      std::iota(drivers.begin(), drivers.end(), sites);
    }
    else if (trial && DecoyExcess(fits, false) > PlainExcess)
    {
      break;
    }
    if (!drivers.empty() && round < UsualRounds && !this->Progress.ShouldFinish())
    {
      statistics.Put(sites, slow->Track(rounds.Coarse, this->Record.Values.rows()));
      if (round == 1)
      {
        DropDoubtfulLinks(fits);
      }
    }
  }
  return { std::move(fits), static_cast<int>(drivers.size()) };
}

} // namespace multiscale
