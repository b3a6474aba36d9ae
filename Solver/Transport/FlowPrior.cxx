// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/FlowPrior.h"

#include "Solver/Core/Parallel.h"
#include "Solver/Statistics/Quantile.h"
#include "Solver/Transport/Knob.h"

#include <Eigen/Cholesky>

#include <cmath>

namespace multiscale
{
namespace
{

/// A link as a reading of the flow.
struct Vote
{
  int Source;
  int Target;
  Eigen::Vector3d Middle;
  Eigen::Vector3f Heading;
  float Length;
  float LogSlowness;
  float LogDispersion;
  float Weight;
};

} // namespace

FlowPrior::FlowPrior(const Points& positions, const std::vector<TargetFit>& fits)
  : Positions(positions)
{
  this->OddsWeights << Knob("odds0", -2.0), -1, 0, 0, 0, 0;
  this->GainWeights << std::log(Knob("tau", 0.4)), 0, 0, 0, 0, 0;
  this->Poll(fits);
}

void FlowPrior::Poll(const std::vector<TargetFit>& fits)
{
  const double tiny = 1e-6 * this->Positions.cwiseAbs().maxCoeff() + 1e-30;
  std::vector<std::vector<Vote>> votes(fits.size());
  std::vector<float> lengths;
  for (int target = 0; target < static_cast<int>(fits.size()); ++target)
  {
    for (const Link& link : fits[target].Links)
    {
      const Eigen::Vector3d offset = this->Positions.col(target) - this->Positions.col(link.Source);
      const float length = offset.norm() + tiny;
      const Eigen::Array2f features = KernelFeatures(link.Kernel);
      const float weight =
        link.Evidence / (link.Evidence + Knob("voteE", 60)) / (1 + std::exp(2 - link.LogOdds));
      votes[target].push_back({ link.Source, target, this->Positions.col(target) - offset / 2,
        offset.cast<float>() / length, length, features(0) - std::log(length),
        features(1) + static_cast<float>(Knob("wl", 0.4)) * std::log(length), weight });
      if (weight > 0.3)
      {
        lengths.push_back(length);
      }
    }
  }
  const double usual = Median(lengths) * Knob("h", 1.0) + tiny;

  this->Forecasts.resize(fits.size());
  ParallelFor(fits.size(),
    [&](Index target)
    {
      std::vector<Vote> near = votes[target];
      for (const int site : fits[target].Candidates)
      {
        near.insert(near.end(), votes[site].begin(), votes[site].end());
      }
      this->Forecasts[target].clear();
      for (const int source : fits[target].Candidates)
      {
        const Eigen::Vector3d offset = this->Positions.col(target) - this->Positions.col(source);
        const float length = offset.norm() + tiny;
        const Eigen::Vector3f heading = offset.cast<float>() / length;
        const Eigen::Vector3d middle = this->Positions.col(target) - offset / 2;
        double all = 0, along = 0, sharp = 0, total = 0, touch = 0;
        Eigen::Array2d sum = Eigen::Array2d::Zero(), squares = sum;
        for (const Vote& vote : near)
        {
          const int shared = (vote.Source == source) + (vote.Target == source) +
            (vote.Source == target) + (vote.Target == target);
          const float square = (vote.Middle - middle).squaredNorm() / (usual * usual);
          if (shared == 2 || (shared == 0 && square > 12))
          {
            continue;
          }
          const float cosine = heading.dot(vote.Heading);
          const float weight = vote.Weight * (std::exp(-0.5F * square) + shared * Knob("share", 1));
          all += weight;
          along += weight * cosine;
          sharp += weight * std::exp((cosine - 1) / Knob("cone", 0.1));
          touch += shared * vote.Weight * std::exp((cosine - 1) / Knob("cone", 0.1));
          const double alike = weight * std::exp((cosine - 1) / Knob("cone2", 0.5));
          const Eigen::Array2d reading(vote.LogSlowness, vote.LogDispersion);
          total += alike;
          sum += alike * reading;
          squares += alike * reading.square();
        }
        Forecast forecast;
        const double rank = std::log(this->Forecasts[target].size() + 1.0);
        along /= all + 0.5;
        sharp /= all + 0.5;
        forecast.Clues << 1, rank, along, std::log(sharp + 0.05) - std::log(0.05), sharp * rank,
          std::log1p(touch);
        if (total > 1e-3)
        {
          const Eigen::Array2d mean = sum / total;
          forecast.Mean =
            mean.cast<float>() + std::log(length) * Eigen::Array2f(1, -Knob("wl", 0.4));
          forecast.Variance = ((squares / total - mean.square()) * Knob("vs", 1) +
            Eigen::Array2d(Knob("vd", 0.05), Knob("vw", 0.05)) * (1 + 1 / total))
                                .cast<float>();
          forecast.Trust = Knob("trust", 0.95) * total / (total + 0.1);
        }
        this->Forecasts[target].push_back(forecast);
      }
    });
}

void FlowPrior::Learn(const std::vector<TargetFit>& fits)
{
  this->Poll(fits);
  using Curvature = Eigen::Matrix<double, FeatureCount, FeatureCount>;
  Features start;
  start << Knob("odds0", -2.0), -1, 0, 0, 0, 0;
  for (int step = 0; step < 5; ++step)
  {
    Features gradient = start - this->OddsWeights;
    Curvature curvature = Curvature::Identity();
    for (std::size_t target = 0; target < fits.size(); ++target)
    {
      for (Index c = 0; c < fits[target].Probability.size(); ++c)
      {
        const Features& clues = this->Forecasts[target][c].Clues;
        const double expected = 1 / (1 + std::exp(-clues.dot(this->OddsWeights)));
        gradient += (fits[target].Probability(c) - expected) * clues;
        curvature += expected * (1 - expected) * clues * clues.transpose();
      }
    }
    const Features move = curvature.llt().solve(gradient);
    this->OddsWeights += move / std::max(1.0, move.norm() / 1.5);
  }
  Features gradient = 5 * std::log(Knob("tau", 0.4)) * Features::Unit(0);
  Curvature curvature = 5 * Curvature::Identity();
  for (std::size_t target = 0; target < fits.size(); ++target)
  {
    for (Index c = 0; c < fits[target].Probability.size(); ++c)
    {
      const double p = fits[target].Probability(c), gain = fits[target].MeanKernels.col(c).sum();
      if (p > 0.1 && gain > 0)
      {
        const Features& clues = this->Forecasts[target][c].Clues;
        gradient += p * std::log(Knob("taux", 1.5) * gain / p) * clues;
        curvature += p * clues * clues.transpose();
      }
    }
  }
  if (Knob("learntau", 1))
    this->GainWeights = curvature.llt().solve(gradient);
  if (Knob("weights", 0))
  {
    for (int f = 0; f < FeatureCount; ++f)
      fprintf(stderr, "%.2f/%.2f ", this->OddsWeights(f), this->GainWeights(f));
    fprintf(stderr, "\n");
  }
}

LinkPrior FlowPrior::For(int target, const ShapeGrid& grid) const
{
  const Index count = this->Forecasts[target].size();
  LinkPrior prior{ Eigen::ArrayXXf(grid.Size(), count), Eigen::ArrayXf(count) };
  for (Index c = 0; c < count; ++c)
  {
    const Forecast& forecast = this->Forecasts[target][c];
    prior.LogOdds.col(c) =
      std::min<float>(forecast.Clues.dot(this->OddsWeights), Knob("maxodds", 2)) +
      grid.SharesNear(forecast.Mean, forecast.Variance, forecast.Trust).log();
    prior.GainScale(c) = std::exp(forecast.Clues.dot(this->GainWeights));
  }
  return prior;
}

} // namespace multiscale
