// SPDX-License-Identifier: BSD-3-Clause
#pragma once

namespace multiscale
{

enum class InjectionKind
{
  Continuous, ///< 0 to 5 units at every site and step, as in the paper.
  Rare,       ///< As much on average, in one step out of fifty.
  Slugs,      ///< A field test: a few large releases among widely spaced wells, and nothing else.
  Leaks       ///< Plumes: a few of those wells leak all the time, at rates that wander.
};

/// Lengths are in cells of the grid, and times in steps.
struct SimulationOptions
{
  /// The aquifer grows with its sites, which keep their spacing.
  int Sites = 275;
  int Steps = 12'500;

  InjectionKind Injections = InjectionKind::Continuous;

  /// The number of slugs or of leaks.
  int Releases = 3;

  /// The steps over which each slug is spread.
  int ReleaseDuration = 1;

  /// If not, the wells of the slugs or the leaks have no values.
  bool SampleSources = true;

  /// How many of the sites inject, unless there are slugs or leaks. Zero means all.
  int Injectors = 0;

  /// Each seed gives another aquifer, other sites and other injections.
  int Seed = 0;

  /// The median speed in the channels. The permeability is scaled to give it.
  double ChannelSpeed = 0.7;

  /// The median permeability of the channels over that of the background.
  double Contrast = 80;

  /// Tracer spreads at the rate Diffusivity + Dispersivity * speed. The grid cannot resolve a
  /// dispersivity below half a cell.
  double Diffusivity = 0.05;
  double Dispersivity = 0.5;

  /// The standard deviation of the boundary pressures over their mean. A tenth is 20 dB.
  double Fluctuation = 0.1;

  /// The standard deviation of the measurement error over that of the site's settled signal or, for
  /// slugs and leaks, over the value measured.
  double Noise = 0.05;

  bool HasFewSources() const
  {
    return this->Injections == InjectionKind::Slugs || this->Injections == InjectionKind::Leaks;
  }
};

} // namespace multiscale
