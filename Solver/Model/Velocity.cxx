// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Velocity.h"

#include <cmath>

namespace multiscale
{

Points EstimateVelocity(const Network& network, const Points& positions)
{
  Points heading = Points::Zero(3, positions.cols());
  Vector weights = Vector::Zero(positions.cols()), logSpeed = weights;
  for (const Edge& edge : network.Edges)
  {
    const KernelMoments moments = Moments(edge.Kernel);
    const Eigen::Vector3d offset = positions.col(edge.Target) - positions.col(edge.Source);
    if (!edge.Drawn || moments.Gain <= 0 || moments.Delay <= 0 || offset.isZero(0))
    {
      continue;
    }
    // In uniform flow the delay is distance over speed in every direction. Only the gain depends on
    // the angle, so gains give the direction and delays the speed.
    for (const int node : { edge.Source, edge.Target })
    {
      heading.col(node) += moments.Gain * offset.normalized();
      logSpeed(node) += moments.Gain * std::log(offset.norm() / moments.Delay);
      weights(node) += moments.Gain;
    }
  }
  for (Index node = 0; node < positions.cols(); ++node)
  {
    if (weights(node) > 0)
    {
      heading.col(node) = heading.col(node).normalized() * std::exp(logSpeed(node) / weights(node));
    }
  }
  return heading;
}

} // namespace multiscale
