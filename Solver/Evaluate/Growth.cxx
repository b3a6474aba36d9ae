// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Evaluate/Growth.h"

#include "Solver/Core/Error.h"
#include "Solver/Core/Random.h"
#include "Solver/Evaluate/Recursion.h"

#include <cmath>

namespace multiscale
{

double GrowthRate(const Network& network)
{
  constexpr Index Stride = 8, MostSteps = 8192;
  const Recursion recursion(network);
  const Index lags = recursion.Lags();
  RandomEngine engine = RandomStream(0);
  std::uniform_real_distribution<float> uniform(-0.5, 1);
  Series state =
    Series::NullaryExpr(lags + Stride, network.Nodes.size(), [&] { return uniform(engine); });

  // Each round doubles the steps, and its rate counts once it is clear of the transients.
  for (Index steps = Stride * (lags / 2 + 8);; steps *= 2)
  {
    double logGrowth = 0;
    for (Index step = 0; step < steps; step += Stride)
    {
      const float before = state.topRows(lags).norm();
      state.bottomRows(Stride).setZero();
      recursion.Run(state, lags, lags + Stride);
      const float after = state.bottomRows(lags).norm();
      if (after == 0 || !std::isfinite(after))
      {
        return after;
      }
      state.topRows(lags) = (state.bottomRows(lags) / after).eval();
      logGrowth += std::log(after / before);
    }
    if ((std::abs(logGrowth) > 4 && steps > Stride * (lags / 2 + 8)) || steps >= MostSteps)
    {
      return std::exp(logGrowth / steps);
    }
  }
}

void Damp(double factor, Network& network)
{
  const auto damp = [&](Vector& weights, int firstLag)
  {
    for (Index at = 0; at < weights.size(); ++at)
    {
      weights(at) *= std::pow(factor, firstLag + at);
    }
  };
  for (Node& node : network.Nodes)
  {
    damp(node.OwnLags, 1);
  }
  for (Edge& edge : network.Edges)
  {
    const double gain = edge.Kernel.sum();
    damp(edge.Kernel, 0);
    edge.Replicates.row(0) *= gain != 0 ? edge.Kernel.sum() / gain : 1;
  }
}

bool DampIfUnstable(Network& network)
{
  bool damped = false;
  for (double rate = GrowthRate(network); !(rate < 0.9999); rate = GrowthRate(network))
  {
    if (!std::isfinite(rate))
    {
      throw Error("The fitted dynamics grow without bound. Raise the penalties.");
    }
    Damp(0.998 / rate, network);
    damped = true;
  }
  return damped;
}

} // namespace multiscale
