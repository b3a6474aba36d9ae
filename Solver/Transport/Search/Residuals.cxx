// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/Residuals.h"

#include "Solver/Transport/Drivers/Conditioning.h"
#include "Solver/Transport/Search/Scores.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace multiscale
{

Signal Driven(const SiteStatistics& statistics, const DriverTerms& drivers)
{
  // Blending the drivers first leaves only a filter per kernel.
  Signal sum = Signal::Zero(statistics.Sites.Steps());
  for (Index kernel = 0; kernel < drivers.Kernels.cols(); ++kernel)
  {
    Signal blend = Signal::Zero(sum.size());
    for (Index d = 0; d < drivers.Weights.cols(); ++d)
    {
      blend += drivers.Weights(kernel, d) * statistics.Derived(drivers.Sources[d]);
    }
    AddFiltered(blend, drivers.Kernels.col(kernel), sum);
  }
  return sum;
}

bool HasWholeResiduals(const SiteStatistics& statistics, int target, const std::vector<Link>& links)
{
  const auto whole = [&](int site) { return statistics.Coverage(site) > 0.98; };
  return whole(target) &&
    std::all_of(links.begin(), links.end(), [&](const Link& link) { return whole(link.Source); });
}

Residuals ScoredResiduals(const SiteStatistics& statistics, int target, const TargetFit& fit)
{
  const Signal noise =
    NoiseOf(statistics.Sites, target, fit.Links) - Driven(statistics, fit.Drivers);
  const Signal innovations = Innovate(noise, fit.Noise.Taps);
  const bool whole = HasWholeResiduals(statistics, target, fit.Links);
  return { noise, fit.Noise.Taps, Presence(innovations),
    ZeroFilled(whole ? ScoreInnovations(innovations) : innovations) };
}

Residuals WeightedResiduals(const SiteSeries& values, int target, const TargetFit& fit)
{
  const Signal noise = Centred(NoiseOf(values, target, fit.Links));
  const Signal innovations = Innovate(noise, fit.Noise.Taps);
  const Signal weights = Presence(innovations).cwiseQuotient(RunningVariance(innovations));
  return { noise, fit.Noise.Taps, weights, weights.cwiseProduct(ZeroFilled(innovations)) };
}

void RefitGains(const SiteSeries& values, int target, TargetFit& fit)
{
  const Index count = fit.Links.size();
  const Vector start = Vector::NullaryExpr(count, [&](Index l) { return fit.Links[l].Gain; });
  const Vector precision = (0.3 * start).cwiseAbs2().cwiseInverse();
  Vector gains = start;
  for (int iteration = 0;; ++iteration)
  {
    fit.Noise = FitWhitenerToSeries(Centred(NoiseOf(values, target, fit.Links)), NoiseOrder);
    if (iteration == 2 || count == 0)
    {
      break;
    }
    const Residuals residuals = WeightedResiduals(values, target, fit);
    Linearisation problem(residuals);
    for (const Link& link : fit.Links)
    {
      problem.Add(Centred(values[link.Source]), link.Kernel);
    }
    const Matrix curvature = problem.Curvature() + Matrix(precision.asDiagonal());
    gains += curvature.ldlt().solve(problem.Gradients(1) + precision.cwiseProduct(start - gains));
    gains = gains.cwiseMax(0.2 * start);
    for (Index l = 0; l < count; ++l)
    {
      fit.MeanKernels.col(PlaceOf(fit.Links[l].Source, fit.Candidates)) *=
        gains(l) / fit.Links[l].Gain;
      fit.Links[l].Gain = gains(l);
    }
  }
}

} // namespace multiscale
