// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/SiteGraph.h"

#include "Solver/Core/Neighbours.h"
#include "Solver/Core/Parallel.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/FlowPrior.h"
#include "Solver/Transport/Knob.h"
#include "Solver/Transport/Orientation.h"
#include "Solver/Transport/PartialRegression.h"
#include "Solver/Transport/Scores.h"
#include "Solver/Transport/SiteStatistics.h"
#include "Solver/Transport/SlowDrivers.h"
#include "Solver/Transport/StationaryRegression.h"

#include <numeric>

namespace multiscale
{

std::vector<TargetFit> FitSiteGraph(const ConditionedRecord& record, const Points& positions,
  const ShapeGrid& grid, const Options&, Monitor& monitor, double& inflation)
{
  const int sites = record.Values.cols(), steps = record.Values.rows();
  const int most = Knob("slow", 8);
  const auto neighbours = NearestNeighbours(positions, Knob("pool", 64));
  const Vector lateness = grid.SameStep ? Lateness(record.Values, neighbours) : Vector();
  std::vector<SourcePool> pools(sites);
  for (int site = 0; site < sites; ++site)
    for (std::size_t rank = 0; rank < neighbours[site].size(); ++rank)
      if (const int other = neighbours[site][rank]; !grid.SameStep || lateness(other) < lateness(site))
      { pools[site].Sites.push_back(other); pools[site].Ranks.push_back(rank); }
  SiteStatistics statistics(record.Values, most, grid.Lags + NoiseOrder);
  const PairCovariances& covariances = statistics.Covariances();
  std::vector<TargetFit> fits;
  for (int attempt = 0; attempt < 3; ++attempt)
  {
  fits.assign(sites, {});
  for (int site = 0; site < sites; ++site)
  {
    fits[site].Examined = std::min<int>(Knob("first", 12), pools[site].Sites.size());
    fits[site].Candidates.assign(pools[site].Sites.begin(), pools[site].Sites.begin() + fits[site].Examined);
  }
  FlowPrior prior(positions, pools);
  std::vector<int> drivers;
  std::optional<SlowDrivers> slow;
  const double samples = statistics.Steps() / inflation;
  int rounds = Knob("rounds", 4);
  for (int round = 0; round < rounds; ++round)
  {
    const bool scoring = round >= 1 && (!record.Steadied || Knob("scoreriver", 0));
    std::vector<Eigen::MatrixXf> products(sites);
    Vector variances(sites);
    Series coarse(steps / SlowDrivers::Block, sites);
    if (round > 0)
    {
      prior.Learn(fits);
      ParallelFor(sites, [&](Index site)
      {
        TargetFit& fit = fits[site];
        Signal noise = statistics.Values(site), driven = Signal::Zero(steps);
        for (const Link& link : fit.Links) noise -= Filter(ZeroFilled(statistics.Values(link.Source)), link.Gain * link.Kernel);
        for (const Link& link : fit.Drivers) driven += Filter(statistics.Values(link.Source), link.Kernel);
        noise -= driven;
        if (!scoring || round == 1) fit.Noise = FitWhitenerToSeries(noise, NoiseOrder);
        const Signal scores = scoring ? ScoreNoise(noise, NoiseOrder, fit.Noise) : ZeroFilled(Innovate(noise, fit.Noise.Taps));
        const Signal whole = scores + Filter(driven, fit.Noise.Taps);
        coarse.col(site) = SlowDrivers::Coarsen(whole);
        variances(site) = scores.squaredNorm() / steps;
        const bool screening = round <= Knob("screens", 2);
        std::vector<int> tried = screening ? pools[site].Sites : fit.Candidates;
        std::vector<int> all = tried;
        all.insert(all.end(), drivers.begin(), drivers.end());
        const Eigen::MatrixXf p = statistics.ProductsWith(scores, site, all);
        if (screening && !tried.empty())
        {
          StationaryRegression screen(covariances, grid, tried, fit.Noise.Taps, samples);
          screen.AimAtScores(p, variances(site), {});
          Eigen::ArrayXf merit = ScreenSources(screen, grid, prior.For(site, tried, grid));
          for (std::size_t c = 0; c < fit.Candidates.size(); ++c) { float& m = merit(PlaceOf(fit.Candidates[c], tried)); m = std::max<float>(m, std::log(fit.Probability(c) + 1e-9)); }
          for (const Link& link : fit.Links) merit(PlaceOf(link.Source, tried)) = 1e30F;
          for (Index c = 0; c < std::min<Index>(Knob("leastc", 6), merit.size()); ++c) merit(c) = 2e30F;
          std::vector<int> order(tried.size());
          std::iota(order.begin(), order.end(), 0);
          std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return merit(a) > merit(b); });
          fit.Candidates.clear();
          for (int c : order) if (fit.Candidates.size() < Knob("leastc", 6) || (fit.Candidates.size() < Knob("mostc", 20) && merit(c) > Knob("merit", -4))) fit.Candidates.push_back(tried[c]);
          fit.Examined = tried.size();
        }
        std::vector<int> places;
        for (int s : fit.Candidates) places.push_back(PlaceOf(s, all));
        for (int s : drivers) places.push_back(PlaceOf(s, all));
        products[site] = p(Eigen::all, places);
      });
    }
    auto groups = Neighbourhoods(fits);
    for (auto& group : groups) group.insert(group.end(), drivers.begin(), drivers.end());
    statistics.Require(groups, monitor);
    ParallelFor(sites, [&](Index site)
    {
      TargetFit& fit = fits[site];
      if (round == 0) fit.Noise = FitNoise(covariances, site, {}, steps);
      std::vector<int> all = fit.Candidates;
      all.insert(all.end(), drivers.begin(), drivers.end());
      StationaryRegression regression(covariances, grid, all, fit.Noise.Taps, samples);
      std::vector<Link> terms = fit.Links;
      terms.insert(terms.end(), fit.Drivers.begin(), fit.Drivers.end());
      if (scoring) regression.AimAtScores(products[site], variances(site), terms);
      else regression.AimAtSeries(site);
      const LinkPrior belief = prior.For(site, fit.Candidates, grid);
      if (!drivers.empty())
      {
        const PartialRegression partial(regression, grid, drivers.size(), SlowDrivers::Kernels(fit.Noise.Taps, grid.Lags));
        SearchKernels(partial, grid, belief, fit);
        const Eigen::MatrixXf kernels = partial.NuisanceKernels(fit);
        fit.Drivers.clear();
        for (std::size_t d = 0; d < drivers.size(); ++d) fit.Drivers.push_back({ drivers[d], {}, kernels.col(d), 1 });
      }
      else
      SearchKernels(regression, grid, belief, fit);
      monitor.Advance(0);
    });
    if (Knob("verbose", 0)) { double c = 0; for (auto& f : fits) c += f.Candidates.size(); fprintf(stderr, "cands %.1f\n", c / sites); }
    if (round == 1)
    {
      slow.emplace(coarse, record.Steadied && !Knob("slowriver", 1) ? 0 : -1);
      drivers.resize(slow->Count());
      std::iota(drivers.begin(), drivers.end(), sites);
      if (!drivers.empty()) rounds += Knob("extra", 1);
    }
    if (!drivers.empty())
    {
      if (round == 1 && Knob("own", 0))
      {
        ParallelFor(sites, [&](Index site) { coarse.col(site) = SlowDrivers::Coarsen(ZeroFilled(Innovate(statistics.Values(site), FitWhitenerToSeries(statistics.Values(site), NoiseOrder).Taps))); });
        slow.emplace(coarse, std::min<int>(8, drivers.size() + Knob("plus", 0)));
        drivers.resize(slow->Count());
        std::iota(drivers.begin(), drivers.end(), sites);
      }
      if (round > 1 && Knob("fixed", 0)) continue;
      const Series found = slow->Track(coarse, steps);
      for (Index d = 0; d < found.cols(); ++d) statistics.Put(sites + d, found.col(d));
      if (round == 1 && Knob("reset", 100)) for (auto& fit : fits) { fit.Links.erase(std::remove_if(fit.Links.begin(), fit.Links.end(), [](const Link& l) { return l.Evidence < Knob("reset", 100); }), fit.Links.end()); }
    }
  }
    std::vector<double> decoys;
    for (const TargetFit& fit : fits) for (Index c = 0; c < std::min<Index>(Knob("leastc", 6), fit.Decoy.size()); ++c) decoys.push_back(fit.Decoy(c));
    const double excess = Quantile(decoys, Knob("dq", 0.9)) / Knob("dnull", 8);
    if (Knob("decoy", 0)) fprintf(stderr, "decoy %.1f: %.1f %.1f %.1f %.1f\n", inflation, Quantile(decoys, 0.25), Median(decoys), Quantile(decoys, 0.75), Quantile(decoys, 0.9));
    if (excess < 1.25 || attempt == 2) break;
    inflation *= excess;
  }
  return fits;
}

} // namespace multiscale
