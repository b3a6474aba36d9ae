// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Hierarchy/EdgeEstimator.h"
#include "Solver/Kernels/Kernels.h"
#include "Solver/Transport/Components/Bridges.h"

namespace multiscale
{

/// Transport's step for A in the alternating fit: a kernel on each bridge, and on no other pair.
/// The latent series alone say little where the signal is weak, so the bridges give the prior.
class BridgeKernels : public EdgeEstimator
{
public:
  BridgeKernels(std::vector<Bridge> bridges, int lags);

  int Reach() const override;
  ComponentPairs Pairs(Index components) const override;
  Network Estimate(const LatentCovariance& covariance, const Network& previous) const override;

private:
  std::vector<Bridge> Bridges;
  ShapeGrid Grid;
};

} // namespace multiscale
