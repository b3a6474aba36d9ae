// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/TargetSteps.h"

#include "Solver/Kernels/PartialRegression.h"
#include "Solver/Kernels/StationaryRegression.h"
#include "Solver/Transport/Drivers/SlowDrivers.h"
#include "Solver/Transport/Search/KernelSearch.h"
#include "Solver/Transport/Search/Residuals.h"
#include "Solver/Transport/Search/Scores.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace multiscale
{
namespace
{

constexpr std::size_t MostCandidates = 20;

/// A site needs these log odds in a screen to become a candidate.
constexpr float PlausibleLogOdds = -4;

/// The fixed candidates, the links, and the likeliest others by the screen or by the last search.
std::vector<int> ChooseCandidates(
  const std::vector<int>& sources, const TargetFit& fit, Eigen::ArrayXf merits)
{
  constexpr float Sure = RequiredLogOdds / 2, Fixed = 1e30F;
  for (Index c = 0; c < fit.Probability.size(); ++c)
  {
    float& merit = merits(PlaceOf(fit.Candidates[c], sources));
    merit = fit.LinkFrom(fit.Candidates[c]) ? Sure : std::max(merit, std::log(fit.Probability(c)));
  }
  merits.head(std::min<Index>(FixedCandidates, merits.size())) = Fixed;
  const std::size_t most = std::max<std::size_t>(MostCandidates, (merits >= Sure).count());
  std::vector<int> candidates = Best(merits, PlausibleLogOdds, most);
  for (int& candidate : candidates)
  {
    candidate = sources[candidate];
  }
  return candidates;
}

/// Counts the error of averaging over gaps as further noise in each candidate. Returns what it adds
/// to the variance of the target's innovations.
double AllowForGaps(const SiteStatistics& statistics, const ShapeGrid& grid, int target,
  const TargetFit& fit, StationaryRegression& regression)
{
  const auto noiseOf = [&](int series)
  {
    const Signal noise = statistics.GapNoise(series);
    return noise.size() > 0 ? regression.Whiten(noise) : Signal(Signal::Zero(grid.Lags + 1));
  };
  double added = std::abs(noiseOf(target)(0));
  for (std::size_t c = 0; c < fit.Candidates.size(); ++c)
  {
    const Signal noise = noiseOf(fit.Candidates[c]);
    regression.Norms.col(c) += (grid.Powers * noise).cwiseAbs();
    if (const Link* link = fit.LinkFrom(fit.Candidates[c]))
    {
      const Signal power = Autocorrelate(link->Gain * link->Kernel, grid.Lags);
      added += std::abs(2 * power.dot(noise) - power(0) * noise(0));
    }
  }
  // Gaps also thin out the products of correlated values, which can double the error.
  return 2 * added;
}

} // namespace

std::vector<int> TargetSteps::Screened(int target, double least) const
{
  const SourcePool& pool = this->Pools[target];
  std::vector<int> sources;
  for (std::size_t place = 0; place < pool.Sites.size(); ++place)
  {
    if (place < FixedCandidates || PlaceOf(pool.Sites[place], this->Fits[target].Candidates) >= 0 ||
      this->Prior.LogOdds(target, place) > least)
    {
      sources.push_back(pool.Sites[place]);
    }
  }
  return sources;
}

std::vector<Survey> TargetSteps::Examine(
  int first, int count, double least, const Regions& regions) const
{
  std::vector<Survey> surveys(count);
  std::deque<Screen> screens;
  std::vector<std::vector<int>> sources(count);
  std::vector<BlockSpectra::Request> requests(count);
  for (int t = 0; t < count; ++t)
  {
    sources[t] = this->Screened(first + t, least);
    requests[t] = screens.emplace_back(this->ScoreTarget(first + t, surveys[t]))
                    .Request(Joined(Joined(sources[t], this->Drivers), regions.Largest));
  }
  const std::vector<Eigen::MatrixXf> products = this->Statistics.ProductsWith(requests);

  for (int t = 0; t < count; ++t)
  {
    const int target = first + t;
    TargetFit& fit = this->Fits[target];
    const LinkPrior prior = this->Prior.For(target, sources[t], this->Grid);
    fit = { ChooseCandidates(sources[t], fit, screens[t].LogOdds(sources[t], products[t], prior)),
      fit.Links, fit.Noise, fit.Drivers, {}, {}, {} };
    for (const int site :
      regions.Suspects(screens[t], products[t].rightCols(regions.Largest.size())))
    {
      if (site != target && PlaceOf(site, this->Pools[target].Sites) < 0)
      {
        surveys[t].Suspects.push_back(site);
      }
    }
    if (this->UsesScores(target))
    {
      std::vector<int> places = Joined(fit.Candidates, this->Drivers);
      std::transform(places.begin(), places.end(), places.begin(),
        [&](int series) { return PlaceOf(series, requests[t].Seconds); });
      surveys[t].Products = products[t](Eigen::all, places);
      surveys[t].Variance = screens[t].Variance;
    }
  }
  return surveys;
}

void TargetSteps::Search(int target, const Survey& survey) const
{
  TargetFit& fit = this->Fits[target];
  StationaryRegression regression(this->Statistics.Covariances(), this->Grid,
    Joined(fit.Candidates, this->Drivers), fit.Noise.Taps, this->Samples(target));
  if (survey.Products.size() > 0)
  {
    regression.AimAtScores(
      survey.Products, survey.Variance, Joined(fit.Links, fit.Drivers.AsLinks()));
  }
  else
  {
    regression.AimAtSeries(target);
  }
  if (this->Statistics.HasGaps())
  {
    const double added = AllowForGaps(this->Statistics, this->Grid, target, fit, regression);
    regression.Total += survey.Products.size() > 0 ? 0 : added;
  }
  const LinkPrior prior = this->Prior.For(target, fit.Candidates, this->Grid);
  if (this->Drivers.empty())
  {
    SearchKernels(regression, this->Grid, prior, fit);
    return;
  }
  const Eigen::MatrixXf kernels = SlowDrivers::Kernels(fit.Noise.Taps, this->Grid.Lags);
  const PartialRegression partial(regression, this->Grid, this->Drivers.size(), kernels);
  SearchKernels(partial, this->Grid, prior, fit);
  fit.Drivers = { this->Drivers, kernels, partial.NuisanceWeights(fit) };
}

std::vector<int> TargetSteps::FarSources(int target, const std::vector<int>& suspects) const
{
  const Residuals left = ScoredResiduals(this->Statistics, target, this->Fits[target]);
  const Screen screen(this->Statistics, this->Grid,
    Signal((left.Weights.array() > 0).select(left.Scores, Missing)), left.Taps,
    this->Samples(target));
  return screen.Strangers(
    suspects, this->Statistics.ProductsWith({ screen.Request(suspects) }).front(), 3);
}

Screen TargetSteps::ScoreTarget(int target, Survey& survey) const
{
  const SiteStatistics& statistics = this->Statistics;
  TargetFit& fit = this->Fits[target];
  const Signal driven = Driven(statistics, fit.Drivers);
  const Signal noise = NoiseOf(statistics.Sites, target, fit.Links) - driven;
  if (!HasWholeResiduals(statistics, target, fit.Links))
  {
    fit.Noise = FitNoise(statistics.Covariances(), target, fit.Links,
      statistics.Steps() * std::pow(statistics.Coverage(target), 2));
  }
  // Once scores have refined the noise at its full order, least squares would only lose that.
  else if (!this->Scoring || fit.Noise.Taps.size() <= NoiseOrder)
  {
    fit.Noise = FitWhitenerToSeries(noise, NoiseOrder);
  }
  const Signal scores =
    this->UsesScores(target) ? ScoreNoise(noise, fit.Noise) : Innovate(noise, fit.Noise.Taps);
  Screen screen(statistics, this->Grid, scores, fit.Noise.Taps, this->Samples(target));
  survey.Coarse = SumBlocks(
    fit.Drivers.Sources.empty() ? screen.Scores : screen.Scores + Filter(driven, fit.Noise.Taps),
    SlowDrivers::Block);
  return screen;
}

bool TargetSteps::UsesScores(int target) const
{
  return this->Scoring && HasWholeResiduals(this->Statistics, target, this->Fits[target].Links);
}

} // namespace multiscale
