// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/Drivers/SuddenDriver.h"

#include "Solver/Parallel/SiteSums.h"
#include "Solver/Statistics/Autoregression.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{
namespace
{

/// The share of each site's innovations that the driver is first taken to make.
constexpr double FirstShare = 0.3;

/// Per update, of the exchange between the prior and the sites. Each starts where the last ended.
constexpr int Exchanges = 5;

/// Removing the trend moves even the dry steps by about this share of the driver's variance.
constexpr double LeastVariance = 1e-3;

/// Rain leaves a peak and a recession, and each link a copy of both at its own delay.
constexpr int Knots = 16;

} // namespace

Eigen::MatrixXf SuddenDriver::Answers(int lags)
{
  // Hat functions whose knots lie evenly in the logarithm of the lag, but at least a step apart.
  const int count = std::min(Knots, lags);
  std::vector<float> knots{ -1, 0, 1 };
  for (int left = count - 1; left > 0; --left)
  {
    const float last = knots.back();
    knots.push_back(std::max(last + 1, last * std::pow((lags + 1) / last, 1.0F / left)));
  }
  const Eigen::ArrayXf lag = Eigen::ArrayXf::LinSpaced(lags + 1, 0, lags);
  Eigen::MatrixXf kernels(lags + 1, count);
  for (int k = 0; k < count; ++k)
  {
    kernels.col(k) = ((lag - knots[k]) / (knots[k + 1] - knots[k]))
                       .min((knots[k + 2] - lag) / (knots[k + 2] - knots[k + 1]))
                       .max(0);
  }
  return kernels;
}

SuddenDriver::Witness SuddenDriver::FirstWitness(const SignalView& innovations)
{
  return { innovations.normalized() * std::sqrt(innovations.size() / (1 - FirstShare)),
    Signal::Constant(1, std::sqrt(FirstShare / (1 - FirstShare))) };
}

void SuddenDriver::Update(const Holdings& held, Index columns, Index steps, int lags,
  const std::function<Witness(Index)>& witnessOf)
{
  // The likelihood: the sum of the sites' matched filters, then the autocorrelation of those.
  const Signal sums = SumOverSites(held, columns, steps + lags + 1,
    [&](Index column)
    {
      const Witness site = witnessOf(column);
      Signal terms(steps + lags + 1);
      terms << Filter(site.Innovations.reverse(), site.Answer).reverse(),
        Autocorrelate(site.Answer, lags);
      return terms;
    });

  // Expectation propagation: the sites and the mixture each pass on what the other does not know.
  this->PriorMean.conservativeResizeLike(Signal::Zero(steps));
  for (int exchange = 0;; ++exchange)
  {
    // A whitener and its transpose invert a stationary covariance, here the posterior's precision.
    const Whitener root =
      FitWhitener(sums.tail(lags + 1) + Signal::Unit(lags + 1, 0) / this->PriorVariance, 1e9);
    this->ErrorFilter = root.Taps / std::sqrt(root.Variance);
    const Signal pull = this->PriorMean / this->PriorVariance;
    this->Mean =
      Filter(Filter(sums.head(steps) + pull, this->ErrorFilter).reverse(), this->ErrorFilter)
        .reverse();
    const double precision = 1 / this->ErrorFilter.squaredNorm();
    const double added = precision - 1 / this->PriorVariance;
    if (exchange == Exchanges || !(added > LeastVariance * precision))
    {
      break;
    }
    this->LearnPrior((precision * this->Mean - pull) / added, 1 / added);
  }
  this->Mean = Centred(this->Mean);
}

void SuddenDriver::LearnPrior(const Eigen::ArrayXf& readings, double variance)
{
  const auto logDensity = [&](const Component& part) -> Eigen::ArrayXf
  {
    const double total = part.Variance + variance;
    return std::log(part.Share / std::sqrt(total)) - (readings - part.Mean).square() / (2 * total);
  };
  const Eigen::ArrayXf wild =
    1 / (1 + (logDensity(this->Calm) - logDensity(this->Wild)).min(30).max(-30).exp());
  Eigen::ArrayXf mean = Eigen::ArrayXf::Zero(readings.size());
  double square = 0;
  for (Component* part : { &this->Calm, &this->Wild })
  {
    const Eigen::ArrayXf weight = part == &this->Wild ? wild : Eigen::ArrayXf(1 - wild);
    const double count = weight.sum() + 1e-6;
    part->Share = count / readings.size();
    part->Mean = (weight * readings).sum() / count;
    part->Variance =
      std::max((weight * (readings - part->Mean).square()).sum() / count - variance, LeastVariance);
    const double trust = part->Variance / (part->Variance + variance);
    const Eigen::ArrayXf expected = part->Mean + trust * (readings - part->Mean);
    mean += weight * expected;
    square += (weight * (expected.square() + trust * variance)).mean();
  }
  // Doubt between the two may leave a step less sure than its reading alone.
  const double doubt =
    std::clamp(square - mean.square().mean(), LeastVariance * variance, 0.95 * variance);
  // Going only half the way keeps the exchange from swinging.
  const double precision = (1 / doubt - 1 / variance + 1 / this->PriorVariance) / 2;
  this->PriorMean =
    (mean / doubt - readings / variance + this->PriorMean.array() / this->PriorVariance) /
    (2 * precision);
  this->PriorVariance = 1 / precision;
}

} // namespace multiscale
