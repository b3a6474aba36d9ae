// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/TargetSearch.h"

#include "Solver/Kernels/PartialRegression.h"
#include "Solver/Kernels/StationaryRegression.h"
#include "Solver/Transport/Drivers/SlowDrivers.h"
#include "Solver/Transport/Drivers/SuddenDriver.h"
#include "Solver/Transport/Search/KernelSearch.h"
#include "Solver/Transport/Search/Scores.h"
#include "Solver/Transport/Search/TargetNoise.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace multiscale
{
namespace
{

constexpr std::size_t MostCandidates = 20;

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

/// The kernels (columns) through which drivers move a site whose noise `taps` whiten.
Eigen::MatrixXf DriverKernels(const ConditionedRecord& record, int lags, const Signal& taps)
{
  Eigen::MatrixXf kernels =
    record.SuddenDriver ? SuddenDriver::Answers(lags) : SlowDrivers::Answers(lags);
  // The site's memory would carry them past the last lag, so they fade over the last third.
  const Eigen::ArrayXf fade = Eigen::ArrayXf::LinSpaced(lags + 2, 3, 0).head(lags + 1).min(1);
  for (Index k = 0; k < kernels.cols(); ++k)
  {
    kernels.col(k) = fade * Unfilter(kernels.col(k), taps).array();
  }
  return kernels;
}

} // namespace

std::vector<int> TargetSearch::Screened(int target, double least) const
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

std::vector<Examination> TargetSearch::Examine(
  int first, int count, double least, const Regions& regions) const
{
  std::vector<Examination> examinations(count);
  std::deque<CandidateScreen> screens;
  std::vector<std::vector<int>> sources(count);
  std::vector<BlockSpectra::Request> requests(count);
  for (int t = 0; t < count; ++t)
  {
    sources[t] = this->Screened(first + t, least);
    requests[t] = screens.emplace_back(this->ScoreTarget(first + t, examinations[t]))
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
        examinations[t].Suspects.push_back(site);
      }
    }
    if (this->UsesScores(target))
    {
      std::vector<int> places = Joined(fit.Candidates, this->Drivers);
      std::transform(places.begin(), places.end(), places.begin(),
        [&](int series) { return PlaceOf(series, requests[t].Seconds); });
      examinations[t].Products = products[t](Eigen::all, places);
      examinations[t].Variance = screens[t].Variance;
    }
  }
  return examinations;
}

void TargetSearch::Search(int target, const Examination& examination) const
{
  TargetFit& fit = this->Fits[target];
  StationaryRegression regression(this->Statistics.Covariances(), this->Grid,
    Joined(fit.Candidates, this->Drivers), fit.Noise.Taps, this->Samples(target));
  if (examination.Products.size() > 0)
  {
    regression.AimAtScores(
      examination.Products, examination.Variance, Joined(fit.Links, fit.Drivers.AsLinks()));
  }
  else
  {
    regression.AimAtSeries(target);
  }
  if (this->Statistics.HasGaps())
  {
    const double added = AllowForGaps(this->Statistics, this->Grid, target, fit, regression);
    regression.Total += examination.Products.size() > 0 ? 0 : added;
  }
  const LinkPrior prior = this->Prior.For(target, fit.Candidates, this->Grid);
  if (this->Drivers.empty())
  {
    SearchKernels(regression, this->Grid, prior, fit);
    return;
  }
  const Eigen::MatrixXf kernels = DriverKernels(this->Record, this->Grid.Lags, fit.Noise.Taps);
  const PartialRegression partial(regression, this->Grid, this->Drivers.size(), kernels);
  SearchKernels(partial, this->Grid, prior, fit);
  fit.Drivers = { this->Drivers, kernels, partial.NuisanceWeights(fit) };
}

std::vector<int> TargetSearch::FarSources(int target, const std::vector<int>& suspects) const
{
  const TargetFit& fit = this->Fits[target];
  const Signal noise =
    NoiseOf(this->Statistics.Sites, target, fit.Links) - Driven(this->Statistics, fit.Drivers);
  const CandidateScreen screen(this->Statistics, this->Grid,
    ScoresOf(this->Record, this->Statistics, target, fit.Links, Innovate(noise, fit.Noise.Taps)),
    fit.Noise.Taps, this->Samples(target));
  return screen.Outstanding(
    suspects, this->Statistics.ProductsWith({ screen.Request(suspects) }).front(), 3);
}

CandidateScreen TargetSearch::ScoreTarget(int target, Examination& examination) const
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
  else if (!this->UsesScores(target) || fit.Noise.Taps.size() <= NoiseOrder)
  {
    fit.Noise = FitOwnNoise(statistics, fit.Drivers, noise);
  }
  const Signal scores = this->UsesScores(target)
    ? ScoreNoise(noise, fit.Noise, this->Record.Resolution(target))
    : Innovate(noise, fit.Noise.Taps);
  CandidateScreen screen(statistics, this->Grid, scores, fit.Noise.Taps, this->Samples(target));
  const Signal slow = this->Record.SuddenDriver ? Driven(statistics, fit.Drivers, 1) : driven;
  examination.Spans = SumBlocks(
    fit.Drivers.Sources.empty() ? screen.Scores : screen.Scores + Filter(slow, fit.Noise.Taps),
    SlowDrivers::Span);
  return screen;
}

bool TargetSearch::UsesScores(int target) const
{
  return HasTrueInnovations(this->Record, this->Statistics, target, this->Fits[target].Links);
}

} // namespace multiscale
