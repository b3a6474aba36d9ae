#include "Solver/Transport/TracerTest.h"
#include "Solver/Core/Neighbours.h"
#include "Solver/Core/Parallel.h"
#include "Solver/Transport/FlowPrior.h"
#include "Solver/Transport/Knob.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/WeightedRegression.h"
namespace multiscale {
std::vector<TargetFit> FitCurves(const std::vector<Curve>& curves, const Points& positions, const ShapeGrid& grid)
{
  const int sites = curves.size();
  const auto neighbours = NearestNeighbours(positions, 64);
  std::vector<SourcePool> pools(sites);
  std::vector<TargetFit> fits(sites);
  std::vector<const Curve*> released;
  for (const Curve& c : curves) if (c.Release >= 0) released.push_back(&c);
  const auto arrival = [&](int s) { const Signal& r = curves[s].Rise; const Index t = std::find_if(r.begin() + 1, r.end(), [](float v) { return v > 0.5; }) - r.begin(); return t < r.size() ? t - (r(t) - 0.5) / (r(t) - r(t - 1)) : 0.0; };
  for (int site = 0; site < sites; ++site)
  {
    fits[site].Noise = FitFading(curves[site].Release >= 0 ? std::vector{ &curves[site] } : released);
    for (int other : neighbours[site])
      if (curves[site].Reached && curves[site].Release < 0 && curves[other].Reached && curves[other].Complete && arrival(other) < arrival(site) && pools[site].Sites.size() < Knob("pc", 8))
      { pools[site].Ranks.push_back(pools[site].Sites.size()); pools[site].Sites.push_back(other); }
    fits[site].Candidates = pools[site].Sites;
    fits[site].Examined = pools[site].Sites.size();
  }
  FlowPrior prior(positions, pools);
  for (int round = 0; round < Knob("prounds", 3); ++round)
  {
    const TypicalFlow typical(fits, positions);
    double count = 1e-9;
    Points heading = Points::Zero(3, sites);
    Eigen::Vector3d mean = Eigen::Vector3d::Zero();
    for (int t = 0; t < sites; ++t) for (const Link& l : fits[t].Links)
    {
      const Eigen::Vector3d o = positions.col(t) - positions.col(l.Source);
      ++count;
      heading.col(t) += l.Gain * o.normalized(); mean += o.normalized();
    }
    ParallelFor(sites, [&](Index site)
    {
      TargetFit& fit = fits[site];
      if (fit.Candidates.empty()) return;
      Series sources(curves[site].Rise.size(), fit.Candidates.size());
      LinkPrior belief = prior.For(site, fit.Candidates, grid);
      const auto distance = [&](int c) { return (positions.col(site) - positions.col(fit.Candidates[c])).norm() + 1e-9; };
      for (Index c = 0; c < sources.cols(); ++c)
      {
        sources.col(c) = curves[fit.Candidates[c]].Rise / curves[fit.Candidates[c]].Rise.cwiseAbs().sum();
        belief.GainScale(c) = Knob("ptau", 1);
        {
          belief.LogOdds.col(c) = typical.Shares(distance(c), grid).log();
          const Eigen::Vector3d o = (positions.col(site) - positions.col(fit.Candidates[c])).normalized();
          belief.LogOdds.col(c) += Knob("pturn", 2) * (o.dot(heading.col(fit.Candidates[c]).normalized()) - heading.col(fit.Candidates[c]).normalized().norm()) + Knob("pmean", 1.5) * (o.dot(mean) - mean.norm()) / count;
        }
        belief.LogOdds.col(c) += Knob("pbase", 1) - Knob("pdist", 4) * std::log(distance(c) / distance(0));
      }
      const WeightedRegression regression(curves[site].Rise / curves[site].Rise.cwiseAbs().sum(), curves[site].Weights, sources, grid, Knob("psamples", 20));
      SearchKernels(regression, grid, belief, fit);
    });
  }
  return fits;
}
}
