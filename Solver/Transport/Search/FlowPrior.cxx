// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Search/FlowPrior.h"

#include "Solver/Parallel/Parallel.h"
#include "Solver/Statistics/Quantile.h"

#include <Eigen/Cholesky>

#include <cmath>

namespace multiscale
{
namespace
{

using Weights = FlowPrior::Weights;
using Curvature = Eigen::Matrix<double, FlowPrior::ClueCount, FlowPrior::ClueCount>;

/// The links into so many of a target's nearest sites vote on its own.
constexpr Index Voters = 24;

/// Links as readings of the flow, one per row.
struct Votes
{
  enum Column
  {
    Source,
    Target,
    MiddleX,
    MiddleY,
    MiddleZ,
    HeadingX,
    HeadingY,
    HeadingZ,
    LogSlowness,
    LogDispersion,
    Weight,
    Count
  };
  using Table = Eigen::Array<float, Eigen::Dynamic, Count>;
};

Weights UninformedOdds()
{
  return -2.0 * Weights::Unit(0) - Weights::Unit(1);
}

Weights UninformedGains()
{
  return std::log(0.4) * Weights::Unit(0);
}

Votes::Table VotesOf(int target, const std::vector<Link>& links, const Eigen::Matrix3Xf& positions)
{
  Votes::Table votes(links.size(), Votes::Count);
  for (Index row = 0; row < votes.rows(); ++row)
  {
    const Link& link = links[row];
    const Eigen::RowVector3f offset = positions.col(target) - positions.col(link.Source);
    const float length = offset.norm() + 1e-3F;
    const Eigen::Array2f reading =
      KernelFeatures(link.Kernel) - std::log(length) * FeaturesPerLogLength();
    votes.row(row) << link.Source, target, positions.col(target).transpose() - offset / 2,
      offset / length, reading.transpose(),
      link.Evidence / (link.Evidence + 60) / (1 + std::exp(2 - link.LogOdds));
  }
  return votes;
}

/// The median length of the sure links or, without any, the extent of the sites.
double UsualLength(const std::vector<TargetFit>& fits, const Points& positions)
{
  std::vector<double> lengths;
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    for (const Link& link : fits[target].Links)
    {
      if (link.LogOdds > 5)
      {
        lengths.push_back((positions.col(target) - positions.col(link.Source)).norm());
      }
    }
  }
  const double usual = Median(lengths);
  return usual > 0 ? usual : positions.cwiseAbs().maxCoeff() + 1e-30;
}

/// Positions are in units of the usual link.
FlowPrior::Forecast Tally(
  int target, const SourcePool& pool, const Votes::Table& votes, const Eigen::Matrix3Xf& positions)
{
  const Index count = pool.Sites.size();
  FlowPrior::Forecast forecast;
  forecast.Clues.resize(FlowPrior::ClueCount, count);
  forecast.Mean.resize(2, count);
  forecast.Variance.resize(2, count);
  forecast.Trust.resize(count);
  const auto touches = [&](float site)
  {
    return (
      1 - (votes.col(Votes::Source) - site).abs().min((votes.col(Votes::Target) - site).abs()))
      .max(0);
  };
  const Eigen::ArrayXf atTarget = touches(target);
  Eigen::ArrayXf shared, weight, cosine, cone, alike;
  for (Index c = 0; c < count; ++c)
  {
    const Eigen::Vector3f offset = positions.col(target) - positions.col(pool.Sites[c]);
    const float length = offset.norm() + 1e-3F;
    const Eigen::Vector3f heading = offset / length, middle = positions.col(target) - offset / 2;
    // A link does not vote on its own pair. Those that share one end with it count extra.
    shared = atTarget + touches(pool.Sites[c]);
    weight = (votes.col(Votes::MiddleX) - middle.x()).square() +
      (votes.col(Votes::MiddleY) - middle.y()).square() +
      (votes.col(Votes::MiddleZ) - middle.z()).square();
    weight =
      votes.col(Votes::Weight) * (2 - shared).min(1) * ((-0.5 * weight.min(50)).exp() + shared);
    cosine = votes.col(Votes::HeadingX) * heading.x() + votes.col(Votes::HeadingY) * heading.y() +
      votes.col(Votes::HeadingZ) * heading.z();
    alike = (2 * (cosine - 1)).exp();
    cone = alike.square().square() * alike;
    alike *= weight;

    const float all = weight.sum() + 0.5F, ahead = (weight * cone).sum() / all;
    const float rank = std::log1p(pool.Ranks[c]);
    forecast.Clues.col(c) << 1, rank, (weight * cosine).sum() / all, std::log1p(20 * ahead),
      ahead * rank, std::log1p((shared * (2 - shared) * votes.col(Votes::Weight) * cone).sum());

    const float total = alike.sum() + 1e-6F;
    for (const int feature : { 0, 1 })
    {
      const auto reading = votes.col(Votes::LogSlowness + feature);
      const float mean = (alike * reading).sum() / total;
      forecast.Mean(feature, c) = mean + FeaturesPerLogLength()(feature) * std::log(length);
      forecast.Variance(feature, c) =
        ((alike * (reading - mean).square()).sum() + 0.05 * (1 + total)) / total;
    }
    forecast.Trust(c) = 0.95 * total / (total + 0.5);
  }
  return forecast;
}

/// The sum of the `clues` (columns) of the links that `weights` expect, and its derivative.
std::pair<Weights, Curvature> Expectation(
  const Eigen::Ref<const Eigen::Matrix<float, FlowPrior::ClueCount, Eigen::Dynamic>>& clues,
  const Weights& weights)
{
  const Eigen::ArrayXf odds =
    clues.transpose().lazyProduct(weights.cast<float>()).array().min(30).exp();
  Weights sum = Weights::Zero();
  Curvature slope = Curvature::Zero();
  for (Index c = 0; c < clues.cols(); ++c)
  {
    const double probability = odds(c) / (1 + odds(c));
    const Weights clue = clues.col(c).cast<double>();
    sum += probability * clue;
    slope.noalias() += probability * (1 - probability) * clue * clue.transpose();
  }
  return { sum, slope };
}

} // namespace

FlowPrior::FlowPrior(const Points& positions, const std::vector<SourcePool>& pools)
  : Positions(positions)
  , Pools(pools)
  , Forecasts(pools.size())
  , OddsWeights(UninformedOdds())
  , GainWeights(UninformedGains())
{
  this->Poll(std::vector<TargetFit>(pools.size()));
}

void FlowPrior::Learn(const std::vector<TargetFit>& fits, Index examined)
{
  this->Poll(fits);
  this->Typical = TypicalFlow(fits, this->Positions);
  this->LearnOdds(fits, examined);
  this->LearnGains(fits);
}

double FlowPrior::LogOdds(int target, Index place) const
{
  const SourcePool& pool = this->Pools[target];
  const Weights clues = this->Forecasts[target].Clues.col(place).cast<double>();
  // The bounds leave the last word to the data.
  return PlaceOf(pool.Sites[place], pool.Required) >= 0
    ? RequiredLogOdds
    : std::clamp(clues.dot(this->OddsWeights), -9.0, 2.0);
}

LinkPrior FlowPrior::For(int target, const std::vector<int>& sources, const ShapeGrid& grid) const
{
  const SourcePool& pool = this->Pools[target];
  const Forecast& forecast = this->Forecasts[target];
  LinkPrior prior{ Eigen::ArrayXXf(grid.Size(), sources.size()), Eigen::ArrayXf(sources.size()) };
  for (std::size_t s = 0; s < sources.size(); ++s)
  {
    const Index c = PlaceOf(sources[s], pool.Sites);
    const Weights clues = forecast.Clues.col(c).cast<double>();
    const auto logOdds = static_cast<float>(this->LogOdds(target, c));
    prior.LogOdds.col(s) = logOdds +
      grid
        .SharesNear(forecast.Mean.col(c), forecast.Variance.col(c), forecast.Trust(c),
          this->Typical.Shares(
            (this->Positions.col(target) - this->Positions.col(sources[s])).norm(), grid))
        .log();
    prior.GainScale(s) = std::clamp(std::exp(clues.dot(this->GainWeights)), 0.03, 1.0);
  }
  return prior;
}

void FlowPrior::Poll(const std::vector<TargetFit>& fits)
{
  const Eigen::Matrix3Xf positions =
    (this->Positions / UsualLength(fits, this->Positions)).cast<float>();
  std::vector<Votes::Table> votes(fits.size());
  ParallelFor(fits.size(),
    [&](Index target) { votes[target] = VotesOf(target, fits[target].Links, positions); });
  ParallelFor(fits.size(),
    [&](Index target)
    {
      const std::vector<int>& pool = this->Pools[target].Sites;
      std::vector<int> voters(pool.begin(), pool.begin() + std::min<Index>(Voters, pool.size()));
      voters.push_back(target);
      Index rows = 0;
      for (const int site : voters)
      {
        rows += votes[site].rows();
      }
      Votes::Table near(rows, Votes::Count);
      for (const int site : voters)
      {
        rows -= votes[site].rows();
        near.middleRows(rows, votes[site].rows()) = votes[site];
      }
      this->Forecasts[target] = Tally(target, this->Pools[target], near, positions);
    });
}

void FlowPrior::LearnOdds(const std::vector<TargetFit>& fits, Index examined)
{
  // Newton's method for a logistic regression of the links' probabilities on the clues.
  Weights observed = Weights::Zero();
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    for (Index c = 0; c < fits[target].Probability.size(); ++c)
    {
      const Index place = PlaceOf(fits[target].Candidates[c], this->Pools[target].Sites);
      observed +=
        (fits[target].Probability(c) * this->Forecasts[target].Clues.col(place)).cast<double>();
    }
  }
  std::vector<std::pair<Weights, Curvature>> expected(fits.size());
  for (int step = 0; step < 6; ++step)
  {
    Weights gradient = observed + UninformedOdds() - this->OddsWeights;
    Curvature curvature = Curvature::Identity();
    ParallelFor(fits.size(),
      [&](Index target)
      {
        const auto& clues = this->Forecasts[target].Clues;
        expected[target] =
          Expectation(clues.leftCols(std::min(examined, clues.cols())), this->OddsWeights);
      });
    for (const auto& [clues, products] : expected)
    {
      gradient -= clues;
      curvature += products;
    }
    const Weights move = curvature.llt().solve(gradient);
    this->OddsWeights += move / std::max(1.0, move.norm() / 1.5);
  }
}

void FlowPrior::LearnGains(const std::vector<TargetFit>& fits)
{
  constexpr double PriorLinks = 5;
  Weights sums = PriorLinks * UninformedGains();
  Curvature gram = PriorLinks * Curvature::Identity();
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    const TargetFit& fit = fits[target];
    for (Index c = 0; c < fit.Probability.size(); ++c)
    {
      const double probability = fit.Probability(c), gain = fit.MeanKernels.col(c).sum();
      if (probability > 0.1 && gain > 0)
      {
        const Index place = PlaceOf(fit.Candidates[c], this->Pools[target].Sites);
        const Weights clues = this->Forecasts[target].Clues.col(place).cast<double>();
        // A scale below the typical gain suits the many links that are too weak to be found.
        sums += probability * std::log(0.9 * gain / probability) * clues;
        gram += probability * clues * clues.transpose();
      }
    }
  }
  this->GainWeights = gram.llt().solve(sums);
}

} // namespace multiscale
