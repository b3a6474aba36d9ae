// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Field/MapFrame.h"
#include "Solver/Prepare/PrepareOptions.h"
#include "Solver/Record.h"
#include "Solver/Summary.h"
#include "Solver/Transport/Sources/Curves/Curve.h"
#include "Solver/Transport/Sources/Curves/ShapeScan.h"

namespace multiscale
{

/// Reads a record's samples as they were taken, whichever rank holds them.
class SampleReader
{
public:
  /// Keeps a reference to `record`. Throws Error.
  SampleReader(const Record& record, const PrepareOptions& options);

  /// The samples of `sites` between two times. All ranks must call it alike.
  std::vector<Samples> Read(const std::vector<int>& sites, double begin, double end) const;
  std::vector<Samples> Read(const std::vector<int>& sites) const;

  /// Spans the samples, in steps that resolve the site that was sampled most often, or in the
  /// user's if there are such and `asChosen`.
  TimeGrid FineGrid(const std::vector<Samples>& samples, bool asChosen) const;

  /// Grid, with its steps divided until they resolve that site too, unless the user chose them.
  TimeGrid ShownGrid(const std::vector<Samples>& samples) const;

  const Record& Input;

  /// What other methods would fit on.
  TimeGrid Grid;
  Summary Notes;

  MapFrame Frame;

  /// The sites that have a position, so that those next to each other tend to be near.
  std::vector<int> Placed;

  /// On the map, of these sites of the record.
  Points PlacesOf(const std::vector<int>& sites) const;

private:
  PrepareOptions Settings;
};

/// The curves of all sites that can be fitted, with what the sites have in common.
struct Observations
{
  /// Notes the sites that it leaves out. Throws Error if too few are left.
  Observations(const SampleReader& reader, Summary& summary);

  int Count() const { return static_cast<int>(this->Sites.size()); }
  Index LastStep() const { return this->Grid.Count - 1; }

  /// A history from step `first` on, ready to be tried on the curves.
  Input InputOf(const Vector& values, Index first) const
  {
    Input input(values, first, this->LastStep(), !this->CoverAnArea);
    input.Doubt = this->HaveCleanWater ? std::abs(values(0)) : input.Doubt;
    return input;
  }

  /// For each curve, the site's number in the record, and its place on the map.
  std::vector<int> Sites;
  Points Places;
  std::vector<Curve> Curves;
  TimeGrid Grid;

  /// What graphs and responses count in.
  TimeGrid Shown;

  /// A value of the record is Floor + Unit * that of a curve. Floor is the level of clean water.
  double Floor = 0;
  double Unit = 1;

  /// Whether some wells stay at the Floor throughout, so that a steady level above it is tracer
  /// too.
  bool HaveCleanWater = false;

  /// The usual distance to the nearest other well.
  double Spacing = 1;

  /// Whether the sites with a signal are many, and spread over an area and not along a channel.
  bool CoverAnArea = false;
};

} // namespace multiscale
