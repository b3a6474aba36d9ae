// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/TargetSteps.h"

#include "Solver/Transport/KernelSearch.h"
#include "Solver/Transport/PartialRegression.h"
#include "Solver/Transport/Scores.h"
#include "Solver/Transport/SlowDrivers.h"
#include "Solver/Transport/StationaryRegression.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

constexpr std::size_t MostCandidates = 20;

/// A site needs these log odds in a screen to become a candidate.
constexpr float PlausibleLogOdds = -4;

/// A region, and then a site in it, needs this logarithm of the Bayes factor to count as far
/// source.
constexpr float FarEvidence = 3;

/// The places of the entries above `least`, the largest first and no more than `most`.
std::vector<int> Best(const Eigen::ArrayXf& merits, float least, std::size_t most)
{
  std::vector<int> places(merits.size());
  std::iota(places.begin(), places.end(), 0);
  const auto poor = [&](int place) { return !(merits(place) > least); };
  places.erase(std::remove_if(places.begin(), places.end(), poor), places.end());
  std::stable_sort(
    places.begin(), places.end(), [&](int a, int b) { return merits(a) > merits(b); });
  places.resize(std::min(most, places.size()));
  return places;
}

/// Judges series one by one against the scores of a target, without any covariance between them.
struct Screen
{
  const TargetSteps& Steps;
  int Target;
  const Signal& Taps;
  const Signal& Scores;
  double Variance;

  Eigen::ArrayXf LogOdds(
    const std::vector<int>& series, const Eigen::MatrixXf& products, const LinkPrior& prior) const
  {
    StationaryRegression regression(this->Steps.Statistics.Covariances(), this->Steps.Grid, series,
      this->Taps, this->Steps.Samples(this->Target));
    regression.AimAtScores(products, this->Variance, {});
    return ScreenSources(regression, this->Steps.Grid, prior);
  }

  /// The `most` best of series about which nothing is known.
  std::vector<int> Strangers(const std::vector<int>& series, std::size_t most) const
  {
    const LinkPrior even{ this->Steps.Grid.Area.log().replicate(1, series.size()),
      Eigen::ArrayXf::Constant(series.size(), 0.3F) };
    const Eigen::MatrixXf products = this->Steps.Statistics.ProductsWith(this->Scores, series);
    return Best(this->LogOdds(series, products, even), FarEvidence, most);
  }

  /// Trying the regions' sums first keeps the cost linear in the sites.
  std::vector<int> FarSources(const std::vector<Region>& regions) const
  {
    std::vector<int> sums(regions.size()), members, sources;
    std::transform(
      regions.begin(), regions.end(), sums.begin(), [](const Region& r) { return r.Sum; });
    for (const int region : this->Strangers(sums, 2))
    {
      std::copy_if(regions[region].Sites.begin(), regions[region].Sites.end(),
        std::back_inserter(members),
        [&](int site) {
          return site != this->Target && PlaceOf(site, this->Steps.Pools[this->Target].Sites) < 0;
        });
    }
    for (const int place : this->Strangers(members, 3))
    {
      sources.push_back(members[place]);
    }
    return sources;
  }
};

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

Signal Driven(const SiteStatistics& statistics, const TargetFit& fit)
{
  Signal sum = Signal::Zero(statistics.Sites.rows());
  for (const Link& term : fit.Drivers)
  {
    AddFiltered(statistics.Derived(term.Source), term.Kernel, sum);
  }
  return sum;
}

bool HasWholeResiduals(const SiteStatistics& statistics, int target, const std::vector<Link>& links)
{
  const auto whole = [&](int site) { return statistics.Coverage(site) > 0.98; };
  return whole(target) &&
    std::all_of(links.begin(), links.end(), [&](const Link& link) { return whole(link.Source); });
}

Survey TargetSteps::Examine(
  int target, TargetFit fit, double screened, const std::vector<Region>& regions) const
{
  Survey survey;
  const SiteStatistics& statistics = this->Statistics;
  const Signal driven = Driven(statistics, fit);
  const Signal noise = NoiseOf(statistics.Sites, target, fit.Links) - driven;
  const bool whole = HasWholeResiduals(statistics, target, fit.Links);
  if (!whole)
  {
    fit.Noise = FitNoise(statistics.Covariances(), target, fit.Links,
      statistics.Steps() * std::pow(statistics.Coverage(target), 2));
  }
  // Once scores have refined the noise at its full order, least squares would only lose that.
  else if (!this->Scoring || fit.Noise.Taps.size() <= NoiseOrder)
  {
    fit.Noise = FitWhitenerToSeries(noise, NoiseOrder);
  }
  Signal scores =
    whole && this->Scoring ? ScoreNoise(noise, fit.Noise) : Innovate(noise, fit.Noise.Taps);
  scores = ZeroFilled(scores) * (statistics.Steps() / std::max(Presence(scores).sum(), 1.0F));
  survey.Variance = scores.squaredNorm() / statistics.Steps();
  survey.Coarse = SumBlocks(
    fit.Drivers.empty() ? scores : scores + Filter(driven, fit.Noise.Taps), SlowDrivers::Block);

  const SourcePool& pool = this->Pools[target];
  std::vector<int> sources;
  for (std::size_t place = 0; place < pool.Sites.size(); ++place)
  {
    if (place < FixedCandidates || PlaceOf(pool.Sites[place], fit.Candidates) >= 0 ||
      this->Prior.LogOdds(target, place) > screened)
    {
      sources.push_back(pool.Sites[place]);
    }
  }
  const std::vector<int> tried = Joined(sources, this->Drivers);
  const Eigen::MatrixXf products = statistics.ProductsWith(scores, tried);
  const Screen judge{ *this, target, fit.Noise.Taps, scores, survey.Variance };
  const LinkPrior prior = this->Prior.For(target, sources, this->Grid);
  fit.Candidates = ChooseCandidates(sources, fit, judge.LogOdds(sources, products, prior));
  if (!regions.empty())
  {
    survey.FarSources = judge.FarSources(regions);
  }
  if (whole && this->Scoring)
  {
    std::vector<int> places = Joined(fit.Candidates, this->Drivers);
    std::transform(places.begin(), places.end(), places.begin(),
      [&](int series) { return PlaceOf(series, tried); });
    survey.Products = products(Eigen::all, places);
  }
  survey.Fit = { fit.Candidates, fit.Links, fit.Noise, fit.Drivers, {}, {}, {} };
  return survey;
}

TargetFit TargetSteps::Search(int target, const Survey& survey) const
{
  TargetFit fit = survey.Fit;
  StationaryRegression regression(this->Statistics.Covariances(), this->Grid,
    Joined(fit.Candidates, this->Drivers), fit.Noise.Taps, this->Samples(target));
  if (survey.Products.size() > 0)
  {
    regression.AimAtScores(survey.Products, survey.Variance, Joined(fit.Links, fit.Drivers));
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
    return fit;
  }
  const PartialRegression partial(regression, this->Grid, this->Drivers.size(),
    SlowDrivers::Kernels(fit.Noise.Taps, this->Grid.Lags));
  SearchKernels(partial, this->Grid, prior, fit);
  const Eigen::MatrixXf kernels = partial.NuisanceKernels(fit);
  fit.Drivers.clear();
  for (std::size_t d = 0; d < this->Drivers.size(); ++d)
  {
    fit.Drivers.push_back({ this->Drivers[d], {}, kernels.col(d), 1 });
  }
  return fit;
}

} // namespace multiscale
