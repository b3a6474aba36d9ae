// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "GraphLayout.h"

#include <optional>
#include <string>

namespace multiscale
{

/// What a view must know of a graph to show it as a map.
struct MapFacts
{
  GraphLayout::Kind Kind = GraphLayout::Kind::Local;
  vtkVector3d Centre;
  bool Flat = true;
  bool Geographic = false;
  bool NorthIsKnown = false;

  /// The factor on x that the arrows and balls were shaped for.
  double EastScale = 1;

  std::string LengthUnit;
  std::string Date;
};

MapFacts FactsOf(vtkPolyData* graph, const GraphLayout& layout);

/// As the arrays of one point, since field data does not survive the way from a parallel server.
void Pack(const MapFacts& facts, vtkPolyData* parcel);
std::optional<MapFacts> Unpack(vtkPolyData* parcel);

} // namespace multiscale
