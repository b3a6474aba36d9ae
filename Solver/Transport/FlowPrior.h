// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/KernelSearch.h"

namespace multiscale
{

/// What the links found so far say about the others. Near a link, flow is likely to have the same
/// direction, speed and dispersivity (Theorem 2). How far that holds is learnt from the record.
class FlowPrior
{
public:
  /// Knows only that near sources are likelier than far ones.
  FlowPrior(const Points& positions, const std::vector<TargetFit>& fits);

  void Learn(const std::vector<TargetFit>& fits);

  LinkPrior For(int target, const ShapeGrid& grid) const;

private:
  static constexpr int FeatureCount = 6;
  using Features = Eigen::Matrix<double, FeatureCount, 1>;

  /// What the links around say about one candidate.
  struct Forecast
  {
    Features Clues;
    Eigen::Array2f Mean = Eigen::Array2f::Zero(); ///< Of the KernelFeatures.
    Eigen::Array2f Variance = Eigen::Array2f::Ones();
    float Trust = 0; ///< The weight of this guess against any shape at all.
  };

  void Poll(const std::vector<TargetFit>& fits);

  const Points& Positions;
  std::vector<std::vector<Forecast>> Forecasts;
  Features OddsWeights;
  Features GainWeights;
};

} // namespace multiscale
