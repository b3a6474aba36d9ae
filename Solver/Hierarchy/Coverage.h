// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Core/Holdings.h"

#include <vector>

namespace multiscale
{

/// The rows from Begin up to, but without, End.
struct Stretch
{
  int Begin = 0;
  int End = 0;

  int Size() const { return this->End - this->Begin; }
};

template <typename Archive>
void Fields(Archive& archive, Stretch& stretch)
{
  archive(stretch.Begin, stretch.End);
}

/// In order, and apart from each other.
using Stretches = std::vector<Stretch>;

/// A gap of more steps than this splits a series. No lag reaches across it.
constexpr int LongestBridge = 8;

/// The rows of a series that have a value and `lags` steps of past, which may have short gaps.
Stretches UsableRows(
  const Eigen::Ref<const Eigen::VectorXf>& series, int lags, Stretch heldOut = {});

Index CountRows(const Stretches& stretches);

/// The part of `stretches` that lies in `range`.
Stretches Within(const Stretches& stretches, Stretch range);

/// Block `fold` of `folds` equal ones.
Stretch FoldRows(Index rows, Index fold, Index folds);

/// The rows of `whole` that are not in `part`, which must lie inside it.
Stretches Without(const Stretches& whole, const Stretches& part);

/// Sets all other rows to zero.
void KeepRows(Eigen::Ref<Series> values, const Stretches& stretches);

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
