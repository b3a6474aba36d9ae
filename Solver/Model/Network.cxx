// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Model/Network.h"

#include <cmath>

namespace multiscale
{

KernelMoments Moments(const Vector& kernel)
{
  const double mass = kernel.lpNorm<1>();
  if (mass == 0)
  {
    return {};
  }
  const Index count = kernel.size();
  const Eigen::ArrayXd weight = kernel.array().abs() / mass;
  const Eigen::ArrayXd lag = Eigen::ArrayXd::LinSpaced(count, 0, static_cast<double>(count - 1));
  const double delay = (weight * lag).sum();
  return { kernel.sum(), delay, std::sqrt((weight * (lag - delay).square()).sum()) };
}

void SetReplicates(const Eigen::Matrix3Xf& ratios, Edge& edge)
{
  const auto [gain, delay, spread] = Moments(edge.Kernel);
  edge.Replicates = Eigen::Vector3f(gain, delay, spread).asDiagonal() * ratios;
  edge.Confidence = ratios.cols() > 0 ? (ratios.row(0).array() > 0).cast<double>().mean() : Missing;
}

} // namespace multiscale
