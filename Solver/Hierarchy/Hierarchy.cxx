// SPDX-License-Identifier: BSD-3-Clause
#include "Solver/Hierarchy/Hierarchy.h"

#include "Solver/Hierarchy/AlternatingFit.h"

namespace multiscale
{

Hierarchy FitHierarchy(const Eigen::Ref<const Series>& values, const std::vector<int>& partition,
  const EdgeEstimator& estimator, const HierarchyOptions& options, Monitor& monitor,
  const Holdings& held)
{
  const AlternatingFit fit(values, options.OwnLags, {}, held);
  Hierarchy state = fit.Start(partition, estimator, options);
  fit.Descend(estimator, options, state, Proceeding(monitor, 0, 1));
  return state;
}

} // namespace multiscale
