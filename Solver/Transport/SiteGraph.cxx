// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/SiteGraph.h"

#include "Solver/Core/Neighbours.h"
#include "Solver/Core/Parallel.h"
#include "Solver/Statistics/BlockSpectra.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/FlowPrior.h"
#include "Solver/Transport/Knob.h"
#include "Solver/Transport/Orientation.h"
#include "Solver/Transport/PartialRegression.h"
#include "Solver/Transport/Scores.h"
#include "Solver/Transport/SlowDrivers.h"
#include "Solver/Transport/StationaryRegression.h"

#include <numeric>

namespace multiscale
{

std::vector<TargetFit> FitSiteGraph(const ConditionedRecord& record, const Points& positions,
  const ShapeGrid& grid, const Options& options, Monitor& monitor)
{
  const Index sites = record.Values.cols(), steps = record.Values.rows();
  const int most = Knob("slow", 8);
  std::vector<std::vector<int>> groups = NearestNeighbours(positions, options.Transport.Neighbours + Knob("more", 0));
  std::vector<TargetFit> fits(sites);
  const Vector lateness = grid.SameStep ? Lateness(record.Values, groups) : Vector();
  for (Index site = 0; site < sites; ++site)
  {
    for (const int other : groups[site])
      if (!grid.SameStep || lateness(other) < lateness(site)) fits[site].Candidates.push_back(other);
    groups[site].push_back(site);
  }
  PairCovariances covariances(sites + most, grid.Lags + NoiseOrder);
  BlockSpectra spectra(covariances.Reach()), driverSpectra(covariances.Reach());
  spectra.Assign(record.Values);
  const auto lacking = covariances.Lacking(groups);
  ParallelFor(sites, [&](Index site)
  { covariances.Insert(site, lacking[site], spectra.Products(site, lacking[site]) / steps); });

  double inflation = 1;
  FlowPrior prior(positions, fits);
  Series innovations(steps, sites), drivers;
  std::vector<int> allSites(sites), allDrivers, driverIds;
  std::iota(allSites.begin(), allSites.end(), 0);
  std::vector<Eigen::MatrixXf> driverKernels(sites);
  Series previous;
  for (int round = 0; round < Knob("rounds", 4); ++round)
  {
    if (round > 0 && Knob("learn", 1))
    {
      prior.Learn(fits);
    }
    const bool scoring = round >= Knob("scorefrom", 1) && !record.Steadied;
    Series scores(steps, sites);
    std::vector<std::vector<Link>> bases(sites);
    ParallelFor(sites, [&](Index site)
    {
      TargetFit& fit = fits[site];
      Signal noise = NoiseOf(record.Values, site, fit.Links), driven = Signal::Zero(steps);
      for (Index d = 0; d < drivers.cols(); ++d) driven += Filter(drivers.col(d), driverKernels[site].col(d));
      if (!scoring || round == Knob("scorefrom", 1)) fit.Noise = FitWhitenerToSeries(noise - driven, NoiseOrder);
      scores.col(site) = scoring ? ScoreNoise(noise - driven, NoiseOrder, fit.Noise) : ZeroFilled(Filter(noise - driven, fit.Noise.Taps));
      scores.col(site) += Filter(driven, fit.Noise.Taps);
      innovations.col(site) = driven;
    });
    if (round >= Knob("slowfrom", 1) && most > 0) drivers = SlowDrivers(scores, most);
    allDrivers.resize(drivers.cols());
    driverIds.resize(drivers.cols());
    std::iota(allDrivers.begin(), allDrivers.end(), 0);
    std::iota(driverIds.begin(), driverIds.end(), sites);
    driverSpectra.Assign(drivers);
    ParallelFor(drivers.cols(), [&](Index d)
    {
      covariances.Clear(sites + d);
      covariances.Insert(sites + d, allSites, spectra.Products(drivers.col(d), allSites) / steps);
      covariances.Insert(sites + d, driverIds, driverSpectra.Products(d, allDrivers) / steps);
    });
    ParallelFor(sites, [&](Index site)
    {
      TargetFit& fit = fits[site];
      TargetFit wide = fit;
      wide.Candidates.insert(wide.Candidates.end(), driverIds.begin(), driverIds.end());
      StationaryRegression regression(covariances, grid, site, wide, steps / inflation);
      if (scoring)
      {
        Eigen::MatrixXf products(2 * covariances.Reach() + 1, wide.Candidates.size());
        products << spectra.Products(scores.col(site), fit.Candidates), driverSpectra.Products(scores.col(site), allDrivers);
        regression.UseScores(products.bottomRows(covariances.Reach() + 1) / steps, scores.col(site).squaredNorm() / steps, fit.Links);
      }
      if (drivers.cols() > 0)
      {
        const PartialRegression partial(regression, grid, drivers.cols(), SlowDriverKernels(fit.Noise.Taps, grid.Lags));
        SearchKernels(partial, grid, prior.For(site, grid), fit);
        driverKernels[site] = partial.NuisanceKernels(fit);
      }
      else
      SearchKernels(regression, grid, prior.For(site, grid), fit);
      monitor.Advance(0);
    });
    std::vector<double> decoys;
    for (const TargetFit& fit : fits) if (!fit.Candidates.empty()) decoys.push_back(fit.Decoy * inflation);
    inflation = std::max(1.0, std::pow(Quantile(decoys, Knob("dq", 0.75)) / Knob("dnull", 13), Knob("dpow", 1)));
    if (Knob("decoy", 0) && round == 3) fprintf(stderr, "decoy %.1f %.1f %.1f %.1f\n", Quantile(decoys, 0.25), Median(decoys), Quantile(decoys, 0.75), Quantile(decoys, 0.9));
  }
  return fits;
}

} // namespace multiscale
