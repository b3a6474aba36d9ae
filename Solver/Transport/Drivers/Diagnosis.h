// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Prepare/Prepare.h"

namespace multiscale
{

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

  /// Distant sites move together so clearly that the driver can be taken out.
  bool Driven = false;

  /// The median correlation of neighbours within one step.
  double Simultaneity = 0;

  /// The lag, in steps, within which most neighbours answer each other most. Zero if few do.
  int UsualLag = 0;
};

Diagnosis Diagnose(const PreparedRecord& record);

/// The median correlation between each column of `first` and the same one of `second`.
double MedianCorrelation(const Series& first, const Series& second);

} // namespace multiscale
