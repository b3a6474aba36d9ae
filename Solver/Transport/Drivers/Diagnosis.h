// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Prepare.h"

namespace multiscale
{

/// How much distant sites move together, beyond what the sites between them explain.
enum class Sharing
{
  None,
  Weak,  ///< Clearly, within one step.
  Strong ///< So much, and at so many sites, that the driver can be subtracted.
};

/// What kind of record this is, judged from a few dozen of its sites.
struct Diagnosis
{
  /// The sites that were judged, spread over the map, and the nearest neighbour of each.
  std::vector<int> Sample;
  std::vector<int> Partners;

  /// Steps to skip, in which all sites are still settling.
  Index StartUp = 0;

  /// The frequencies of cycles that the sites share.
  std::vector<double> Cycles;

  /// The series wander, so their changes are fitted.
  bool Wanders = false;

  /// The size of the innovations comes and goes, as with floods.
  bool Bursty = false;

  multiscale::Sharing Sharing = Sharing::None;

  /// See the function of that name.
  double Simultaneity = 0;

  /// The lag, in steps, at which neighbours typically answer each other most. Zero if few do.
  int UsualLag = 0;
};

Diagnosis Diagnose(const PreparedRecord& record);

} // namespace multiscale
