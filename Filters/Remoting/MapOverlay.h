// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "Canvas.h"
#include "MapLayer.h"

#include <vtkProp.h>
#include <vtkWeakPointer.h>

namespace multiscale
{

/// Makes a map of a view. There is one for all graphs in it, so that they share one key and their
/// names keep clear of each other.
class MapOverlay : public vtkProp
{
public:
  static MapOverlay* New();
  vtkTypeMacro(MapOverlay, vtkProp);

  /// That of a view's renderer of annotations, which owns it.
  static MapOverlay* Of(vtkRenderer* renderer);

  /// Call it before each rendering. The layer must live until it is hidden.
  void Show(const MapLayer* layer);
  void Hide(const MapLayer* layer);

  int RenderOverlay(vtkViewport* viewport) override;
  void ReleaseGraphicsResources(vtkWindow* window) override;

private:
  void KeepProportions();

  vtkWeakPointer<vtkRenderer> Renderer;
  MapLayers Layers;
  Canvas Sheet;
  bool Narrowed = false;
};

} // namespace multiscale
