// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/SiteGraph.h"

#include "Solver/Core/Neighbours.h"
#include "Solver/Core/Parallel.h"
#include "Solver/Statistics/BlockSpectra.h"
#include "Solver/Transport/FlowPrior.h"
#include "Solver/Transport/Knob.h"
#include "Solver/Transport/Orientation.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Scores.h"
#include "Solver/Transport/StationaryRegression.h"

namespace multiscale
{

std::vector<TargetFit> FitSiteGraph(const ConditionedRecord& record, const Points& positions,
  const ShapeGrid& grid, const Options& options, Monitor& monitor)
{
  const int order = NoiseOrder;
  const Index sites = record.Values.cols(), steps = record.Values.rows();
  std::vector<std::vector<int>> groups =
    NearestNeighbours(positions, options.Transport.Neighbours + Knob("more", 0));
  std::vector<TargetFit> fits(sites);
  const Vector lateness = grid.SameStep ? Lateness(record.Values, groups) : Vector();
  for (Index site = 0; site < sites; ++site)
  {
    for (const int other : groups[site])
      if (!grid.SameStep || lateness(other) < lateness(site)) fits[site].Candidates.push_back(other);
    groups[site].push_back(site);
  }
  PairCovariances covariances(sites, grid.Lags + order);
  BlockSpectra spectra(covariances.Reach());
  spectra.Assign(record.Values);
  const auto lacking = covariances.Lacking(groups);
  ParallelFor(sites,
    [&](Index site)
    { covariances.Insert(site, lacking[site], spectra.Products(site, lacking[site]) / steps); });

  double inflation = 1;
  FlowPrior prior(positions, fits);
  Vector efficiency = Vector::Ones(sites);
  for (int round = 0; round < Knob("rounds", 4); ++round)
  {
    if (round > 0 && Knob("learn", 1))
    {
      prior.Learn(fits);
    }
    ParallelFor(sites,
      [&](Index site)
      {
        TargetFit& fit = fits[site];
        const bool scoring = round >= Knob("scorefrom", 1) && !record.Steadied;
        if (!scoring || round == Knob("scorefrom", 1))
          FitNoise(covariances, site, steps, fit);
        Signal scores;
        if (scoring)
        {
          scores = ScoreNoise(NoiseOf(record.Values, site, fit.Links), order, fit.Noise);
          efficiency(site) = fit.Noise.Variance * steps / scores.squaredNorm();
        }
        StationaryRegression regression(covariances, grid, site, fit, steps / inflation);
        if (scoring)
        {
          regression.UseScores(
            spectra.Products(scores, fit.Candidates).bottomRows(covariances.Reach() + 1) / steps,
            scores.squaredNorm() / steps, fit.Links);
        }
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
