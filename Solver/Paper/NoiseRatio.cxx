// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Paper/NoiseRatio.h"

#include "Solver/Hierarchy/Whitening.h"
#include "Solver/Paper/GlobalKernels.h"

#include <algorithm>
#include <cmath>

namespace multiscale
{

// A centroid is x plus the mean noise of its sites. The autocovariances of its innovations under a
// rough A are linear in both variances, and so is the scatter of the sites about their centroids.
Vector NoiseRatios(const AlternatingFit& fit, const std::vector<int>& partition, int lags)
{
  constexpr int Shifts = 5;
  const Hierarchy start = fit.Centroids(partition, {});
  const int count = start.Membership.cols();
  const Vector sizes = (start.Membership.transpose() * fit.Weights().Share).cwiseMax(1);
  const LatentCovariance measured =
    CovarianceOf(start.Latent, lags + Shifts, fit.Weights().Samples);
  LatentCovariance ofNoise = measured;
  ofNoise.Values.setZero();
  double scatter = start.SiteVariance.dot(fit.Weights().Share), power = 0;
  for (int k = 0; k < count; ++k)
  {
    ofNoise.Values(ofNoise.Reach, k * count + k) = 1 / sizes(k);
    scatter -= sizes(k) * measured(k, k, 0);
    power += measured(k, k, 0) / count;
  }

  GlobalKernels rough;
  rough.Lags = lags;
  rough.Weight = 2 * power * std::sqrt(lags / measured.Samples);
  const Whitening whitening = WhiteningOf(rough.Estimate(measured, start.Global));

  // Lag 0 has an unknown of its own in each component, so the other lags settle the noise. Each
  // equation is scaled to the variance of one site.
  double slope = std::max(scatter, 0.0), curvature = std::max(sizes.sum() - count, 0.0);
  for (int shift = 1; shift <= Shifts; ++shift)
  {
    const Vector unit = InnovationCovariances(whitening, ofNoise, shift).cwiseProduct(sizes);
    slope += unit.dot(InnovationCovariances(whitening, measured, shift).cwiseProduct(sizes));
    curvature += unit.squaredNorm();
  }
  const double noise =
    std::max(curvature > 0 ? slope / curvature : 0, 1e-3 * start.SiteVariance.mean());
  const Vector innovations =
    InnovationCovariances(whitening, measured) - noise * InnovationCovariances(whitening, ofNoise);
  return noise / innovations.array().max(1e-3 * noise);
}

} // namespace multiscale
