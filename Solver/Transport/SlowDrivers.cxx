// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Transport/SlowDrivers.h"

#include "Solver/Transport/Knob.h"

#include <Eigen/Eigenvalues>

namespace multiscale
{

Series SlowDrivers(const Series& innovations, int most)
{
  const Index scale = Knob("sscale", 32);
  Series coarse(innovations.rows() / scale, innovations.cols());
  Signal sizes(innovations.cols());
  for (Index site = 0; site < coarse.cols(); ++site)
  {
    coarse.col(site) = Eigen::MatrixXf::Map(&innovations(0, site), scale, coarse.rows()).colwise().sum();
    sizes(site) = coarse.col(site).norm() + 1e-12;
    coarse.col(site) /= sizes(site);
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> eigen(coarse.transpose() * coarse);
  const double edge = std::pow(1 + std::sqrt(1.0 * coarse.cols() / coarse.rows()), 2);
  const Index count = std::min<Index>(most, (eigen.eigenvalues().array() > Knob("edge", 1.5) * edge).count());
  if (Knob("verbose", 0)) { for (int i = 1; i < 11; ++i) fprintf(stderr, "%.2f ", eigen.eigenvalues()(coarse.cols() - i) / edge); fprintf(stderr, "\n"); }
  Series drivers = innovations * (sizes.cwiseInverse().asDiagonal() * eigen.eigenvectors().rightCols(count));
  for (Index d = 0; d < count; ++d)
  {
    drivers.col(d) = drivers.col(d).normalized() * std::sqrt(drivers.rows());
  }
  return drivers;
}

Eigen::MatrixXf SlowDriverKernels(const SignalView& taps, int lags)
{
  Eigen::MatrixXf kernels(lags + 1, static_cast<int>(Knob("nk", 2)));
  for (Index k = 0; k < kernels.cols(); ++k)
  {
    Signal decay = (-Eigen::ArrayXf::LinSpaced(lags + 1, 0, lags) / (Knob("t0", 8) * std::pow(Knob("tr", 4), k))).exp();
    decay(0) = 0;
    kernels.col(k) = Unfilter(decay, taps).cwiseProduct(Signal::LinSpaced(lags + 1, 3, 0).cwiseMin(1));
  }
  return kernels;
}

} // namespace multiscale
