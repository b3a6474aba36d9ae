// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Stretches.h"
#include "Solver/Parallel/Holdings.h"

#include <vector>

namespace multiscale
{

/// A gap of more steps than this splits a series. No lag reaches across it.
constexpr int LongestBridge = 8;

/// The rows of a series that have a value and `lags` steps of past, which may have short gaps.
Stretches UsableRows(
  const Eigen::Ref<const Eigen::VectorXf>& series, int lags, Stretch heldOut = {});

/// The slope of a series on its last value.
float Persistence(const Eigen::Ref<const Eigen::VectorXf>& series);

/// Replaces missing values by forecasts from the last value before them, to serve as regressors.
/// Interpolating would leak a later value into its own past.
void ForecastGaps(Eigen::Ref<Eigen::VectorXf> series, float persistence);
void ForecastGaps(Eigen::Ref<Eigen::VectorXf> series);

/// Which of the sites' equations count. The others have weight zero.
struct Coverage
{
  /// It is for the sites of all ranks.
  Coverage(const Eigen::Ref<const Series>& values, int lags, Stretch heldOut = {},
    const Holdings& held = {});

  std::vector<Stretches> Usable;

  /// The rows that are usable at any site, and for each site those of them that it lacks.
  Stretches Observed;
  std::vector<Stretches> Lacking;

  /// Observed, joined across short gaps. The latent series is zero elsewhere.
  Stretches Latent;

  /// The number of rows in Latent, and each site's usable rows as a share of it.
  double Samples = 0;
  Vector Share;
};

} // namespace multiscale
