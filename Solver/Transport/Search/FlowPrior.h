// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Transport/Search/Knowledge.h"
#include "Solver/Transport/Search/LinkSet.h"
#include "Solver/Transport/Search/TypicalFlow.h"

namespace multiscale
{

/// What the links found so far say about the others. Near a link, flow is likely to have the same
/// direction, speed and dispersivity (Theorem 2). How far that holds is learnt from the record, so
/// the prior is sharp in an aquifer and vague among rivers.
class FlowPrior
{
public:
  /// Knows only that near sources are likelier than far ones. It keeps references to both.
  FlowPrior(const Points& positions, const std::vector<SourcePool>& pools);

  /// Takes in the links of `fits`, for which the first `examined` sites of each pool were tried,
  /// and any change to the pools.
  void Learn(const std::vector<TargetFit>& fits, Index examined);

  /// That the site at this place of the target's pool is a source.
  double LogOdds(int target, Index place) const;

  /// For some sites of the target's pool.
  LinkPrior For(int target, const std::vector<int>& sources, const ShapeGrid& grid) const;

  static constexpr int ClueCount = 6;
  using Weights = Eigen::Matrix<double, ClueCount, 1>;

  /// What the links around a target say about each site of its pool (a column).
  struct Forecast
  {
    Eigen::Matrix<float, ClueCount, Eigen::Dynamic> Clues;

    /// Of the KernelFeatures, and the weight of that guess against any shape at all.
    Eigen::Array2Xf Mean;
    Eigen::Array2Xf Variance;
    Eigen::ArrayXf Trust;
  };

private:
  void Poll(const std::vector<TargetFit>& fits);
  void LearnOdds(const std::vector<TargetFit>& fits, Index examined);
  void LearnGains(const std::vector<TargetFit>& fits);

  const Points& Positions;
  const std::vector<SourcePool>& Pools;
  std::vector<Forecast> Forecasts;
  TypicalFlow Typical;

  /// Of the clues, in the log odds of a link and in the logarithm of its gain.
  Weights OddsWeights;
  Weights GainWeights;
};

} // namespace multiscale
