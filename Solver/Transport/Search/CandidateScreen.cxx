// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/CandidateScreen.h"

#include "Solver/Kernels/StationaryRegression.h"
#include "Solver/Transport/Search/KernelSearch.h"

#include <algorithm>
#include <numeric>

namespace multiscale
{
namespace
{

/// The logarithm of the Bayes factor that a site needs when nothing else speaks for it.
constexpr float OutstandingEvidence = 3;

} // namespace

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

CandidateScreen::CandidateScreen(const SiteStatistics& statistics, const ShapeGrid& grid,
  const SignalView& scores, Signal taps, double samples)
  : Statistics(statistics)
  , Scores(ZeroFilled(scores) * (statistics.Steps() / std::max(Presence(scores).sum(), 1.0F)))
  , Variance(this->Scores.squaredNorm() / statistics.Steps())
  , Grid(grid)
  , Spectrum(statistics.Transform(this->Scores))
  , Taps(std::move(taps))
  , Samples(samples)
{
}

Eigen::ArrayXf CandidateScreen::LogOdds(
  const std::vector<int>& series, const Eigen::MatrixXf& products, const LinkPrior& prior) const
{
  StationaryRegression regression(
    this->Statistics.Covariances(), this->Grid, series, this->Taps, this->Samples);
  regression.AimAtScores(products, this->Variance, {});
  return ScreenCandidates(regression, this->Grid, prior);
}

std::vector<int> CandidateScreen::Outstanding(
  const std::vector<int>& series, const Eigen::MatrixXf& products, std::size_t most) const
{
  const LinkPrior even{ this->Grid.Area.log().replicate(1, series.size()),
    Eigen::ArrayXf::Constant(series.size(), 0.3F) };
  std::vector<int> best = Best(this->LogOdds(series, products, even), OutstandingEvidence, most);
  std::transform(best.begin(), best.end(), best.begin(), [&](int place) { return series[place]; });
  return best;
}

} // namespace multiscale
