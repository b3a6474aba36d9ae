// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Kernels/StationaryRegression.h"

#include <utility>

namespace multiscale
{

StationaryRegression::StationaryRegression(const PairCovariances& covariances,
  const ShapeGrid& grid, std::vector<int> candidates, const Signal& taps, double samples)
  : Covariances(covariances)
  , Candidates(std::move(candidates))
  , Lags(grid.Lags)
  , Taps(taps)
  , TapsPower(Convolve(taps, taps.reverse()))
{
  Eigen::MatrixXf whitened(this->Lags + 1, this->Candidates.size());
  for (Index c = 0; c < whitened.cols(); ++c)
  {
    whitened.col(c) = this->Whiten(covariances.Autocovariance(this->Candidates[c]));
  }
  this->Norms = grid.Powers * whitened;
  this->Samples = samples;
}

Eigen::MatrixXf StationaryRegression::Overlap(
  int candidate, const Signal& kernel, int other, int count) const
{
  return this->OverlapOfSeries(this->Candidates[candidate], kernel, other, count);
}

void StationaryRegression::AimAtSeries(int target)
{
  this->Match = this->OverlapOfSeries(target, Signal::Ones(1), 0, this->Candidates.size());
  this->Total = this->Whiten(this->Covariances.Autocovariance(target))(0);
}

void StationaryRegression::AimAtScores(
  const Eigen::MatrixXf& products, double scoreVariance, const std::vector<Link>& links)
{
  // The target is the scores plus what the links explain.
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
    const Index c = PlaceOf(link.Source, this->Candidates);
    this->Total += link.Gain * link.Kernel.dot(scored.col(c) + this->Match.col(c));
  }
}

Signal StationaryRegression::Whiten(const SignalView& autocovariance) const
{
  Signal whitened = Signal::Zero(this->Lags + 1);
  const Index start = autocovariance.size() / 2 - (this->Taps.size() - 1);
  AddSlidingProducts(autocovariance.data() + start, this->TapsPower, whitened);
  return whitened;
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

Whitener FitNoise(
  const PairCovariances& covariances, int target, const std::vector<Link>& links, double samples)
{
  std::vector<std::pair<int, PairCovariances::Taps>> terms{ { target, { Signal::Ones(1), 0 } } };
  for (const Link& link : links)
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
  return FitWhitener(autocovariance, samples);
}

} // namespace multiscale
