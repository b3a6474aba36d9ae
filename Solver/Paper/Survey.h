// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Model/Network.h"

namespace multiscale
{

/// The first row after the ramp with which a record starts, or zero if it has none.
Index EndOfStartUp(const Series& values);

/// What the cross-correlations of neighbouring sites say about travel.
struct Travel
{
  /// Enough steps for nearly all of it to arrive.
  int Lags = 0;

  /// In length per step. Zero if none was seen.
  double Speed = 0;
};

Travel SurveyTravel(const Series& values, const Points& positions);

/// The neighbours of which one follows the other after some lag, more than the other way round.
/// Each edge's kernel is a single number: that correlation.
Network TravelLinks(const Series& values, const Points& positions);

} // namespace multiscale
