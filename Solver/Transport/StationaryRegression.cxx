// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/StationaryRegression.h"

#include <algorithm>

namespace multiscale
{

StationaryRegression::StationaryRegression(const PairCovariances& covariances,
  const ShapeGrid& grid, int target, const TargetFit& fit, double samples)
  : Covariances(covariances)
  , Candidates(fit.Candidates)
  , Lags(grid.Lags)
  , Taps(fit.Noise.Taps)
  , TapsPower(Convolve(fit.Noise.Taps, fit.Noise.Taps.reverse()))
{
  const int count = this->Candidates.size();
  const PairCovariances::Taps power(this->TapsPower, 1 - this->Taps.size());
  Eigen::MatrixXf whitened = Eigen::MatrixXf::Zero(this->Lags + 1, count);
  for (int c = 0; c < count; ++c)
  {
    covariances.AddFiltered(this->Candidates[c], power, this->Candidates[c], whitened.col(c));
  }
  Signal total = Signal::Zero(1);
  covariances.AddFiltered(target, power, target, total);

  this->Norms = grid.Powers * whitened;
  this->Match = this->OverlapOfSeries(target, Signal::Ones(1), 0, count);
  this->Total = total(0);
  this->Samples = samples;
}

Eigen::MatrixXf StationaryRegression::Overlap(
  int candidate, const Signal& kernel, int other, int count) const
{
  return this->OverlapOfSeries(this->Candidates[candidate], kernel, other, count);
}

Eigen::MatrixXf StationaryRegression::OverlapOfSeries(
  int series, const Signal& kernel, int other, int count) const
{
  const PairCovariances::Taps taps(Convolve(kernel, this->TapsPower), 1 - this->Taps.size());
  Eigen::MatrixXf overlap = Eigen::MatrixXf::Zero(this->Lags + 1, count);
  for (int c = 0; c < count; ++c)
  {
    this->Covariances.AddFiltered(series, taps, this->Candidates[other + c], overlap.col(c));
  }
  return overlap;
}

void StationaryRegression::UseScores(
  const Eigen::MatrixXf& products, double scoreVariance, const std::vector<Link>& links)
{
  // The new target is the scores plus what the links explain.
  const int count = this->Candidates.size();
  Eigen::MatrixXf scored = Eigen::MatrixXf::Zero(this->Lags + 1, count);
  for (int c = 0; c < count; ++c)
  {
    AddSlidingProducts(&products(0, c), this->Taps, scored.col(c));
  }
  this->Match = scored;
  for (const Link& link : links)
  {
    this->Match += this->OverlapOfSeries(link.Source, link.Gain * link.Kernel, 0, count);
  }
  this->Total = scoreVariance;
  for (const Link& link : links)
  {
    const Index c = std::find(this->Candidates.begin(), this->Candidates.end(), link.Source) -
      this->Candidates.begin();
    this->Total += link.Gain * link.Kernel.dot(scored.col(c) + this->Match.col(c));
  }
}

void FitNoise(const PairCovariances& covariances, int target, double samples, TargetFit& fit)
{
  std::vector<std::pair<int, PairCovariances::Taps>> terms{ { target, { Signal::Ones(1), 0 } } };
  for (const Link& link : fit.Links)
  {
    terms.emplace_back(link.Source, PairCovariances::Taps(-link.Gain * link.Kernel, 0));
  }
  Signal autocovariance = Signal::Zero(NoiseOrder + 1);
  for (const auto& [earlier, earlierTaps] : terms)
  {
    Signal withNoise = Signal::Zero(earlierTaps.Weights.size() + NoiseOrder);
    for (const auto& [later, laterTaps] : terms)
    {
      covariances.AddFiltered(later, laterTaps, earlier, withNoise);
    }
    AddSlidingProducts(withNoise.data(), earlierTaps.Weights, autocovariance);
  }
  fit.Noise = FitWhitener(autocovariance, samples);
}

} // namespace multiscale
