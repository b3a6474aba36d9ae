// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Solver/Record.h"

#include <string>
#include <vector>

namespace multiscale
{

enum class Choice
{
  Automatic,
  No,
  Yes
};

struct NamedEdge
{
  std::string Source;
  std::string Target;
};

template <typename Archive>
void Fields(Archive& archive, NamedEdge& edge)
{
  archive(edge.Source, edge.Target);
}

/// Settings of the Transport method. The summary reports each automatic choice.
struct TransportOptions
{
  /// The record is a field test: a few releases, and a breakthrough curve at each site. Of the
  /// settings from here to EdgePrice, it then needs no other.
  Choice TracerTest = Choice::Automatic;

  /// Strong unmeasured drivers that all sites share, such as rain. Negative counts them.
  int CommonDrivers = -1;

  /// Weak ones that last tens of steps, such as changes of pressure. Negative counts them.
  int SlowDrivers = -1;

  /// Fit the changes from step to step, which suits records that wander.
  Choice Differencing = Choice::Automatic;

  /// Let a kernel have weight at lag 0, for travel that is faster than sampling.
  Choice SameStepTravel = Choice::Automatic;

  /// The chi-square that an edge must earn with no help from its neighbours. Zero calibrates it.
  double EdgePrice = 0;

  /// How many of the nearest sites are tried as sources, besides those that a screen finds.
  int Neighbours = 64;

  std::vector<NamedEdge> ForbiddenEdges;
  std::vector<NamedEdge> RequiredEdges;

  /// Head or elevation per site of the record. If given, no edge runs uphill.
  Vector Head;

  /// Names of the record's forcing series, or of sites, that drive all other sites.
  std::vector<std::string> ForcingSeries;

  /// Names of sites whose series are inputs, such as injectors. Nothing flows into them.
  std::vector<std::string> SourceSites;

  std::vector<Injection> Injections;
};

/// Every field must be listed, or a Fitter would miss its change.
template <typename Archive>
void Fields(Archive& archive, TransportOptions& options)
{
  archive(options.TracerTest, options.CommonDrivers, options.SlowDrivers, options.Differencing,
    options.SameStepTravel, options.EdgePrice, options.Neighbours, options.ForbiddenEdges,
    options.RequiredEdges, options.Head, options.ForcingSeries, options.SourceSites,
    options.Injections);
}

} // namespace multiscale
