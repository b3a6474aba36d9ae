// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

#include <memory>
#include <string>
#include <vector>

namespace multiscale
{

struct SourceModel;

/// What every method fits, and all that responses, forecasts and saved graphs need. Its dynamics
/// hold for the standardised signal, (value - Mean) / Scale, and count time in steps.
struct Model
{
  /// The sites, as in the Record: all of them, in its order.
  std::vector<std::string> Names;
  Points Positions;
  bool Geographic = false;

  double TimeStep = 1;
  std::string TimeUnit;

  /// Per site. They refer to the logarithm of the signal if Logarithmic.
  Vector Mean;
  Vector Scale;
  bool Logarithmic = false;

  /// Among sites: B of the paper's equation 1. A site that was left out has no edges and no lags.
  Network Local;

  /// Among components: A. Empty for a flat model.
  Network Global;

  /// Z, with one row per site and one column per component.
  Matrix Membership;

  /// Each site's component, or -1 for none.
  std::vector<int> Component;

  /// True where Z x is a term of each site's equation, as in the paper. False where Local alone
  /// explains the sites, and the components are a coarse view of them.
  bool ComponentsDriveSites = false;

  /// Per site, in length per step; metres east, north and up if Geographic. Zero where unknown.
  Points Velocity;

  /// Of a record with few sources, else null. Local then shows its paths, and responses come from
  /// this.
  std::shared_ptr<const SourceModel> Sources;
};

} // namespace multiscale
