// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Sources/TracerTest.h"

#include "Solver/Kernels/WeightedRegression.h"
#include "Solver/Parallel/Distribute.h"
#include "Solver/Transport/Search/KernelSearch.h"
#include "Solver/Transport/Search/TypicalFlow.h"

#include <cmath>

namespace multiscale
{
namespace
{

constexpr int SearchRounds = 3;
constexpr std::size_t MostCandidates = 8;

/// The misfit of a curve is smooth, so it is worth this many steps however finely it was sampled.
constexpr double StepsPerCurve = 20;

/// No link is trusted to fit more closely than this share of a curve. Else the first source to be
/// refined would outdo all those that are still on the grid.
constexpr double LeastMisfit = 0.01;

/// What the links of the last round say about the next.
class CurvePrior
{
public:
  CurvePrior(const std::vector<TargetFit>& fits, const Points& positions)
    : Positions(positions)
    , Typical(fits, positions)
    , Headings(Points::Zero(3, positions.cols()))
  {
    int count = 0;
    for (Index target = 0; target < positions.cols(); ++target)
    {
      for (const Link& link : fits[target].Links)
      {
        this->Headings.col(target) += link.Gain * this->Offset(link.Source, target).normalized();
        this->MeanHeading += this->Offset(link.Source, target).normalized();
        ++count;
      }
    }
    this->MeanHeading /= std::max(count, 1);
  }

  LinkPrior For(int target, const SourcePool& pool, const ShapeGrid& grid) const
  {
    const Index count = pool.Sites.size();
    LinkPrior prior{ Eigen::ArrayXXf(grid.Size(), count), Eigen::ArrayXf::Ones(count) };
    const double slack = 1e-3 * this->Positions.cwiseAbs().maxCoeff() + 1e-30;
    const double nearest = this->Offset(pool.Sites.front(), target).norm() + slack;
    for (Index c = 0; c < count; ++c)
    {
      const Eigen::Vector3d offset = this->Offset(pool.Sites[c], target);
      const auto turn = [&](const Eigen::Vector3d& from)
      { return from.norm() - from.dot(offset.normalized()); };
      const double logOdds = 1 - 4 * std::log((offset.norm() + slack) / nearest) -
        2 * turn(this->Headings.col(pool.Sites[c]).normalized()) - 1.5 * turn(this->MeanHeading);
      prior.LogOdds.col(c) = this->Typical.Shares(offset.norm(), grid).log() +
        (PlaceOf(pool.Sites[c], pool.Required) >= 0 ? RequiredLogOdds
                                                    : static_cast<float>(logOdds));
    }
    return prior;
  }

private:
  Eigen::Vector3d Offset(int source, int target) const
  {
    return this->Positions.col(target) - this->Positions.col(source);
  }

  const Points& Positions;
  TypicalFlow Typical;
  Points Headings; ///< Of the flow into each site.
  Eigen::Vector3d MeanHeading = Eigen::Vector3d::Zero();
};

} // namespace

TracerTest::TracerTest(
  const std::vector<Curve>& curves, const Points& positions, const ShapeGrid& grid)
  : Values(curves.front().Rise.size(), curves.size())
  , Scale(curves.size())
  , Curves(curves)
  , Positions(positions)
  , Grid(grid)
{
  for (std::size_t site = 0; site < curves.size(); ++site)
  {
    const float area = curves[site].Rise.lpNorm<1>() + 1e-6F;
    this->Values.col(site) = curves[site].Rise / area;
    this->Scale(site) = curves[site].Peak * area;
  }
}

std::vector<SourcePool> TracerTest::Narrow(const std::vector<SourcePool>& pools) const
{
  std::vector<SourcePool> narrow(pools.size());
  for (std::size_t target = 0; target < pools.size(); ++target)
  {
    const Curve& own = this->Curves[target];
    for (const int site : pools[target].Sites)
    {
      const Curve& other = this->Curves[site];
      const bool possible = own.Reached && own.Release < 0 && other.Reached && other.Complete &&
        other.Arrival < own.Arrival && narrow[target].Sites.size() < MostCandidates;
      if (possible || PlaceOf(site, pools[target].Required) >= 0)
      {
        narrow[target].Add(site, narrow[target].Sites.size());
      }
    }
    narrow[target].Required = pools[target].Required;
  }
  return narrow;
}

std::vector<TargetFit> TracerTest::Fit(const std::vector<SourcePool>& pools, Monitor& monitor) const
{
  std::vector<TargetFit> fits(pools.size());
  const Whitener usualFading = FitFading(this->Curves);
  for (std::size_t site = 0; site < fits.size(); ++site)
  {
    fits[site].Candidates = pools[site].Sites;
    fits[site].Noise =
      this->Curves[site].Release >= 0 ? FitFading({ this->Curves[site] }) : usualFading;
  }
  for (int round = 0; round < SearchRounds && (round == 0 || !monitor.ShouldFinish()); ++round)
  {
    const CurvePrior prior(fits, this->Positions);
    fits = Distribute(fits.size(),
      [&](Index target)
      {
        monitor.Advance((round + static_cast<double>(target) / fits.size()) / SearchRounds);
        TargetFit fit = fits[target];
        if (!fit.Candidates.empty())
        {
          WeightedRegression regression(this->Values.col(target), this->Curves[target].Weights,
            this->Values(Eigen::all, fit.Candidates), this->Grid, StepsPerCurve);
          regression.Total *= 1 + LeastMisfit;
          SearchKernels(regression, this->Grid, prior.For(target, pools[target], this->Grid), fit);
        }
        fit.Noise.Variance = this->ResidualsOf(target, fit).Scores.squaredNorm() /
          (this->Curves[target].Weights.squaredNorm() + 1e-20);
        return fit;
      });
  }
  return fits;
}

Residuals TracerTest::ResidualsOf(int target, const TargetFit& fit) const
{
  const Signal& weights = this->Curves[target].Weights;
  return { {}, Signal::Ones(1), weights,
    weights.cwiseProduct(NoiseOf(SiteSeries(this->Values), target, fit.Links)) };
}

} // namespace multiscale
