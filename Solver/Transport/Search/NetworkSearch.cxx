// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/NetworkSearch.h"

#include "Solver/Options.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Search/DriverTracker.h"
#include "Solver/Transport/Search/SearchRounds.h"
#include "Solver/Transport/Search/ShapeRefinement.h"

#include <cmath>

namespace multiscale
{
namespace
{

/// The first search tries so many nearest sites, about two rings of them.
constexpr int FirstCandidates = 12;

/// Links would stand in for a sudden driver that was still poorly known, and then hide it. So it is
/// first fitted alone so many times.
constexpr int RoundsWithoutLinks = 16;

/// The slow drivers, and a sudden one.
constexpr int MostDrivers = MaximumCommonDrivers + 1;

/// Nine in ten nulls stay below this chi-square on a record that follows the model.
constexpr double UsualNullEvidence = 8;

/// Once slow drivers are allowed for, later rounds do not bring such an inflation back to 1.
constexpr double PlainInflation = 1.5;

/// How much more the nulls earn than they should, or 1 if chance could explain it. A record that
/// is `suspect` already gets no benefit of the doubt.
double NullInflation(const std::vector<TargetFit>& fits, bool suspect)
{
  std::vector<double> nulls;
  for (const TargetFit& fit : fits)
  {
    const auto fair =
      fit.NullEvidence.head(std::min<Index>(FixedCandidates, fit.NullEvidence.size()));
    nulls.insert(nulls.end(), fair.begin(), fair.end());
  }
  const double inflation = Quantile(nulls, 0.9) / UsualNullEvidence;
  // From there it catches up with the inflation, so that no small change of the record makes it
  // leap.
  const double chance = suspect ? 1.05 : 1.15 + 1.5 / std::sqrt(nulls.size() + 1);
  return std::max(1.0, std::min(inflation, 1 + 3 * (inflation - chance)));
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
  const auto doubtful = [](const Link& link) { return link.Evidence < SharpEvidence; };
  for (TargetFit& fit : fits)
  {
    fit.Links.erase(std::remove_if(fit.Links.begin(), fit.Links.end(), doubtful), fit.Links.end());
  }
}

} // namespace

SharedStatistics::SharedStatistics(const ConditionedRecord& record, int lags)
  : Regions(record.Scale.size(), record.Scale.size() + MostDrivers)
  , Statistics(
      record.Values, record.Held, MostDrivers + this->Regions.All.size(), lags + NoiseOrder)
{
  this->Statistics.Put(this->Regions.All.front(), this->Regions.SumUp(this->Statistics.Sites));
}

double SearchBytes(const ConditionedRecord& record, int lags)
{
  constexpr double SpectraAtOnce = 1500, PairsPerSite = 100, KernelsPerFit = 60;
  const double sites = record.Scale.size(), own = record.Values.cols();
  // Spectra take two floats per step; regions and gaps take the rest.
  const double series = 2 * std::min(sites, SpectraAtOnce) + own / 4 + sites / 4;
  return sizeof(float) *
    (series * record.Values.rows() +
      (2 * PairsPerSite * own + KernelsPerFit * sites) * (lags + NoiseOrder));
}

NetworkSearch::NetworkSearch(const ConditionedRecord& record, SharedStatistics& shared,
  const Points& positions, const ShapeGrid& grid, const Knowledge& knowledge,
  const TransportOptions& options, Monitor& monitor)
  : Penalty(options.EdgePrice)
  , SlowDriverCount(options.SlowDrivers)
  , Record(record)
  , Positions(positions)
  , Grid(grid)
  , Known(knowledge)
  , Progress(monitor)
  , Shared(shared)
{
}

std::vector<TargetFit> NetworkSearch::Fit(const std::vector<SourcePool>& pools, bool lookFar)
{
  const Regions regions = lookFar ? this->Shared.Regions : Regions();
  double penalty = this->Penalty > 0 ? this->Penalty : OrdinaryPenalty;
  for (int attempt = 1;; ++attempt)
  {
    // Each penalty starts afresh, so that entering the last one gives the same result.
    auto [fits, drivers] = this->FitAtPenalty(
      pools, penalty, regions, attempt == 1 && this->Penalty <= 0 && !this->Record.Stabilised());
    const double inflation =
      this->Penalty > 0 || attempt == 3 ? 1 : NullInflation(fits, this->Record.Stabilised());
    if (inflation == 1 || this->Progress.ShouldFinish())
    {
      this->Penalty = penalty;
      this->SlowDriverCount = drivers;
      this->Shared.Statistics.DropSpectra();
      return std::move(fits);
    }
    penalty =
      std::round(10 * std::min(penalty * inflation, 99'999.0)) / 10; // As the summary gives it.
  }
}

NetworkSearch::Attempt NetworkSearch::FitAtPenalty(
  std::vector<SourcePool> pools, double penalty, const Regions& regions, bool trial)
{
  const int sites = pools.size();
  SiteStatistics& statistics = this->Shared.Statistics;
  const Vector samples = this->Record.Reliability * statistics.Steps() * OrdinaryPenalty / penalty;
  FlowPrior prior(this->Positions, pools);
  std::vector<TargetFit> fits(sites);
  DriverTracker drivers(this->Record, statistics, fits);
  const TargetSearch steps{ this->Record, statistics, this->Grid, prior, pools, fits,
    drivers.Numbers, samples };
  SearchRounds rounds(steps, statistics, this->Progress);

  const bool sudden = this->Record.SuddenDriver;
  for (int left = sudden ? RoundsWithoutLinks : 0; left >= 0; --left)
  {
    drivers.Update(rounds.Spans, this->Grid.Lags);
    rounds.Start(left > 0 ? 0 : FirstCandidates);
  }
  const auto allRounds = [&] { return UsualRounds + (sudden || drivers.SlowCount() > 0); };
  for (int round = 1; round < allRounds() && !this->Progress.ShouldFinish(); ++round)
  {
    drivers.Update(rounds.Spans, this->Grid.Lags);
    if (round == 2 && drivers.SlowCount() > 0)
    {
      DropDoubtfulLinks(fits);
    }
    prior.Learn(fits, round == 1 ? FirstCandidates : sites);
    // The first screen takes the whole pool, later ones only what the prior leaves a chance.
    rounds.Refine(
      round == 1 ? -RequiredLogOdds : PlausibleLogOdds, round == 1 ? regions : Regions());
    if (round == 1)
    {
      AddFarSources(rounds.FarSources(), this->Known, pools, fits);
      drivers.FindSlow(rounds.Spans, this->SlowDriverCount);
    }
    else if (trial && !sudden && NullInflation(fits, false) > PlainInflation)
    {
      break;
    }
  }
  return { std::move(fits), drivers.SlowCount() };
}

} // namespace multiscale
