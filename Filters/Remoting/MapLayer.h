// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "MapFacts.h"

#include <vtkMatrix4x4.h>
#include <vtkSmartPointer.h>

namespace multiscale
{

/// What one representation asks to have drawn over its view.
struct MapLayer
{
  /// In the order of the property NorthArrow's values.
  enum class North
  {
    WhereKnown,
    AlongY,
    None
  };

  MapFacts Facts;
  vtkSmartPointer<vtkPolyData> Names; ///< The NAMES of vtkGraphArrows.

  /// That of the arrows' actor, which the user can move and scale.
  vtkNew<vtkMatrix4x4> Placement;

  int FontSize = 12;
  bool ScaleBar = true;
  North NorthArrow = North::WhereKnown;
  bool Date = true;
};

/// From the top of the stack to its bottom.
using MapLayers = std::vector<const MapLayer*>;

} // namespace multiscale
