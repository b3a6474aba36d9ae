// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Canvas.h"
#include "MapLayer.h"

class vtkCamera;

namespace multiscale
{

bool LooksStraightDown(vtkCamera* camera);

/// Draws the north arrow, the scale bar and the date in a free corner. There is at least one layer.
/// A part that any layer has switched off is left out, and so is one that would not hold from here.
void DrawKey(const MapLayers& layers, vtkCamera* camera, Canvas& canvas);

} // namespace multiscale
