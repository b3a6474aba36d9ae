// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Statistics/GapModel.h"

#include <cmath>

namespace multiscale
{
namespace
{

/// The grid of models. Memories reach 700 steps by factors of the root of two, and the ratios of
/// noise are 0 and the powers of 4 from a quarter on.
constexpr int Memories = 20;
constexpr int NoiseRatios = 4;
using Grid = Eigen::Array<float, Memories * NoiseRatios, 1>;

/// So many samples place a series on that grid.
constexpr int EnoughSamples = 2000;

} // namespace

GapModel::GapModel(const SignalView& series)
  : Doubt(series.size())
  , Gain(series.size())
{
  const Grid memory =
    Grid::NullaryExpr([](Index m) -> float { return 1 - std::exp2(-0.5 * (m % Memories)); });
  const Grid ratio = Grid::NullaryExpr([](Index m) -> float
    { return m < Memories ? 0 : std::pow(4, static_cast<int>(m / Memories) - 2); });
  Grid state = Grid::Zero(), doubt = 1 / (1 - memory.square()), squares = state, logs = state;
  int samples = 0;
  for (Index t = 0; t < series.size() && samples < EnoughSamples; ++t)
  {
    if (!std::isnan(series(t)))
    {
      const Grid variance = doubt + ratio, error = series(t) - state, gain = doubt / variance;
      squares += error.square() / variance;
      logs += variance.log();
      state += gain * error;
      doubt *= 1 - gain;
      ++samples;
    }
    state = (state.abs() > 1e-20F).select(state * memory, 0); // Subnormal numbers are slow.
    doubt = doubt * memory.square() + 1;
  }
  const Grid deviance = samples * (squares + 1e-30F).log() + logs;
  const Grid weight = (0.5F * (deviance.minCoeff() - deviance)).max(-50).exp();
  this->Memory = (weight * memory).sum() / weight.sum();
  this->NoiseRatio = (weight * ratio).sum() / weight.sum();

  double before = 1 / (1 - this->Memory * this->Memory);
  for (Index t = 0; t < series.size(); ++t)
  {
    this->Doubt(t) = before;
    this->Gain(t) = std::isnan(series(t)) ? 0 : before / (before + this->NoiseRatio);
    before = before * (1 - this->Gain(t)) * this->Memory * this->Memory + 1;
  }
  this->InnovationVariance = MeanSquare(this->Innovations(series));
}

Vector GapModel::Filtered(const SignalView& signal) const
{
  Vector states(signal.size());
  double state = 0;
  for (Index t = 0; t < signal.size(); ++t)
  {
    state *= this->Memory;
    states(t) = state += this->Gain(t) > 0 ? this->Gain(t) * (signal(t) - state) : 0;
  }
  return states;
}

Signal GapModel::Innovations(const SignalView& signal) const
{
  const Vector states = this->Filtered(signal);
  return Signal::NullaryExpr(signal.size(),
    [&](Index t) -> float
    {
      const double error = signal(t) - (t > 0 ? this->Memory * states(t - 1) : 0);
      return this->Gain(t) > 0 ? error / std::sqrt(this->Doubt(t) + this->NoiseRatio) : Missing;
    });
}

Signal GapModel::Filled(const SignalView& signal) const
{
  // The smoother of Rauch, Tung and Striebel.
  Vector states = this->Filtered(signal);
  for (Index t = signal.size() - 2; t >= 0; --t)
  {
    states(t) += this->Memory * this->Doubt(t) * (1 - this->Gain(t)) / this->Doubt(t + 1) *
      (states(t + 1) - this->Memory * states(t));
  }
  return (this->Gain.array() > 0).select(signal, states.cast<float>());
}

Signal GapModel::Autocovariance(Index reach) const
{
  return Signal::NullaryExpr(reach + 1,
    [&](Index lag) -> float
    {
      return this->InnovationVariance *
        (std::pow(this->Memory, lag) / (1 - this->Memory * this->Memory) +
          (lag == 0 ? this->NoiseRatio : 0));
    });
}

} // namespace multiscale
