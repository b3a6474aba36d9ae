// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Velocity.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

Points EstimateVelocity(const Network& network, const Points& positions)
{
  Points heading = Points::Zero(3, positions.cols());
  Vector weights = Vector::Zero(positions.cols()), logSpeed = weights, allWeights = weights;
  for (const Edge& edge : network.Edges)
  {
    const KernelMoments moments = Moments(edge.Kernel);
    const Eigen::Vector3d offset = positions.col(edge.Target) - positions.col(edge.Source);
    if (moments.Gain <= 0 || moments.Delay <= 0 || offset.isZero(0))
    {
      continue;
    }
    // In uniform flow the delay is distance over speed in every direction. Only the gain depends on
    // the angle, so gains give the direction and delays the speed. An edge counts by the rate at
    // which it carries tracer.
    const double weight = moments.Gain / std::max(moments.Delay, 1.0);
    // A plume that also spreads sideways takes 1 + 1 / Peclet times as long as its water.
    const double width = std::min(moments.Spread / std::max(moments.Delay, 1.0), 1.0);
    const double speed = offset.norm() / moments.Delay * (1 + width * width / 2);
    for (const int node : { edge.Source, edge.Target })
    {
      heading.col(node) += weight * offset.normalized();
      allWeights(node) += weight;
      logSpeed(node) += edge.Drawn * weight * std::log(speed);
      weights(node) += edge.Drawn * weight;
    }
  }
  for (Index node = 0; node < positions.cols(); ++node)
  {
    // Diffusion too crosses a distance in some time, but it does so in all directions, and is no
    // flow. So the speed fades as the edges agree less on their direction than those of a plume.
    // They may also disagree by chance, so some of it always stays.
    constexpr double PlumeAgreement = 0.7, LeastShare = 0.12;
    const double agreement = heading.col(node).norm() / (allWeights(node) + 1e-300);
    const double speed = weights(node) > 0 ? std::exp(logSpeed(node) / weights(node)) : 0;
    heading.col(node) = heading.col(node).normalized() * speed *
      (LeastShare + (1 - LeastShare) * std::pow(std::min(agreement / PlumeAgreement, 1.0), 3));
  }
  return heading;
}

} // namespace multiscale
