// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Canvas.h"
#include "MapLayer.h"

namespace multiscale
{

/// Writes each name on a side of its ball where there is room, or else leaves it out. VTK's own
/// vtkLabelPlacementMapper loses most of its labels in a screenshot that is larger than the view.
void WriteNames(const MapLayers& layers, Canvas& canvas);

} // namespace multiscale
