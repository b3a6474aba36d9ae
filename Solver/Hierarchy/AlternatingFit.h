// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Hierarchy/SiteStep.h"

#include <optional>

namespace multiscale
{

/// For Descend: moves the stage of `monitor` between two fractions, and stops when it should.
std::function<bool(double)> Proceeding(Monitor& monitor, double from, double until);

/// Of a series that is zero outside its `samples` rows. Without `pairs`, for all.
LatentCovariance CovarianceOf(
  const Series& latent, int reach, double samples, ComponentPairs pairs = {});

/// Block coordinate descent on equation 4 for one set of rows. It holds what fits at different
/// penalties share.
class AlternatingFit
{
public:
  /// Fits all rows but `heldOut`. It keeps a reference to `values`.
  AlternatingFit(const Eigen::Ref<const Series>& values, int ownLags, Stretch heldOut = {},
    const Holdings& held = {});
  AlternatingFit(const AlternatingFit&) = delete;
  AlternatingFit& operator=(const AlternatingFit&) = delete;

  /// Z marks the partition, x holds the components' centroids, and A is empty.
  Hierarchy Centroids(const std::vector<int>& partition, const HierarchyOptions& options) const;

  /// A cold start: A, C and Z as fitted to those centroids.
  Hierarchy Start(const std::vector<int>& partition, const EdgeEstimator& estimator,
    const HierarchyOptions& options) const;

  /// Continues from any `state`, which may come from other penalties or other rows of the series.
  /// `proceed` is asked before each iteration, and within a long one, with the share of the
  /// iterations that is spent. If it stops even the first x-step, the objective is infinite.
  void Descend(const EdgeEstimator& estimator, const HierarchyOptions& options, Hierarchy& state,
    const std::function<bool(double)>& proceed) const;

  /// The geometric mean of the variances of the one-step forecast errors that the parameters of
  /// `state` make on these rows: their likelihood, with x integrated out.
  double ForecastVariance(const Hierarchy& state, double latentWeight, int reach) const;

  const Coverage& Weights() const { return this->Rows; }
  const SiteStep& Sites() const { return this->Step; }

private:
  /// The x-step. It appends the objective, and returns what EM adds to the covariances of x, or
  /// nothing if `proceed` has stopped it.
  std::optional<Matrix> FitLatent(const Projection& projection, const EdgeEstimator& estimator,
    const HierarchyOptions& options, const std::function<bool()>& proceed, Hierarchy& state) const;

  /// The steps for A, C, Z and the scale.
  Projection FitParameters(const EdgeEstimator& estimator, const HierarchyOptions& options,
    const Matrix& posterior, Hierarchy& state) const;

  Coverage Rows;
  SiteStep Step;
};

} // namespace multiscale
