// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Hierarchy/AlternatingFit.h"
#include "Solver/Options.h"
#include "Solver/Paper/GlobalKernels.h"
#include "Solver/Prepare/Prepare.h"

namespace multiscale
{

/// Equation 1 gives all sites one noise variance. Unless they are scaled to fit that, the noisiest
/// sites take a component each.
struct EqualNoise
{
  explicit EqualNoise(const Series& values);

  /// Each site's spread about its own autoregression, and its values divided by that.
  Vector Scale;
  Series Values;
};

/// Equation 4 at settings of which none is left to choose.
struct Equation4
{
  /// The delays follow from the distances between the centroids of `partition`.
  Equation4(
    const PreparedRecord& record, const Options& options, const std::vector<int>& partition);

  GlobalKernels Estimator;
  HierarchyOptions Settings;
};

/// The k-means partition of start number `start`.
std::vector<int> StartPartition(const PreparedRecord& record, const Options& options, int start);

struct Components
{
  /// Its Z is in the units of the record.
  Hierarchy Fit;

  /// Each site's strongest component.
  std::vector<int> Partition;
};

template <typename Archive>
void Fields(Archive& archive, Components& components)
{
  archive(components.Fit, components.Partition);
}

/// Solves equation 4 from several starts, with scored edges. Notes its iterations in `summary`.
Components FitComponents(
  const PreparedRecord& record, const Options& options, Monitor& monitor, Summary& summary);

} // namespace multiscale
