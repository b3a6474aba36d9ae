// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Respond/Replicate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace multiscale
{
namespace
{

// Keeps a wild replicate from asking for a kernel of any length.
constexpr double MaximumStretch = 4;

// The kernel of the travel time `shift + stretch * t`, where t follows `kernel`. Each lag's weight
// lies evenly across its step, and what would arrive before `firstLag` arrives then.
Vector Warp(const Vector& kernel, double shift, double stretch, Index firstLag)
{
  const auto lags = static_cast<double>(kernel.size());
  Vector sums(kernel.size() + 1);
  sums[0] = 0;
  std::partial_sum(kernel.begin(), kernel.end(), sums.begin() + 1);

  const double end = std::min(shift + stretch * (lags - 0.5), MaximumStretch * lags);
  const auto lastLag = static_cast<Index>(std::max<double>(std::ceil(end - 0.5), firstLag));
  Vector warped = Vector::Zero(lastLag + 1);
  const double pace = 1 / stretch;
  double arrived = 0;
  for (Index lag = firstLag; lag < lastLag; ++lag)
  {
    const double place = std::clamp((lag + 0.5 - shift) * pace + 0.5, 0.0, lags);
    const Index whole = std::min(static_cast<Index>(place), kernel.size() - 1);
    const double sum = sums[whole] + (place - whole) * kernel[whole];
    warped[lag] = sum - arrived;
    arrived = sum;
  }
  warped[lastLag] = sums[kernel.size()] - arrived;
  return warped;
}

} // namespace

Index CountReplicates(const Network& network)
{
  Index count = 0;
  for (const Edge& edge : network.Edges)
  {
    count = std::max(count, edge.Replicates.cols());
  }
  for (const Node& node : network.Nodes)
  {
    count = std::max(count, node.NoiseReplicates.rows() > 0 ? node.NoiseReplicates.cols() : 0);
  }
  return count;
}

Vector ReplicateKernel(const Edge& edge, Index replicate)
{
  const double mass = edge.Kernel.lpNorm<1>();
  if (replicate >= edge.Replicates.cols() || mass == 0)
  {
    return edge.Kernel;
  }
  const Eigen::Vector3d wanted = edge.Replicates.col(replicate).cast<double>();
  if (wanted[0] == 0)
  {
    return {};
  }
  const KernelMoments fitted = Moments(edge.Kernel);
  // Plain scaling for a kernel of one sign, yet defined where the signs cancel.
  Vector scaled = edge.Kernel + (wanted[0] - fitted.Gain) / mass * edge.Kernel.cwiseAbs();
  if (!wanted.allFinite())
  {
    return scaled;
  }
  const double stretch = fitted.Spread > 1e-3
    ? std::clamp(wanted[2] / fitted.Spread, 1 / MaximumStretch, MaximumStretch)
    : 1;
  return Warp(scaled, wanted[1] - stretch * fitted.Delay, stretch, edge.Kernel[0] != 0 ? 0 : 1);
}

} // namespace multiscale
