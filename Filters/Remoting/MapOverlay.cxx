// SPDX-License-Identifier: BSD-3-Clause
#include "MapOverlay.h"

#include "MapKey.h"
#include "NameLabels.h"

#include <vtkCamera.h>
#include <vtkObjectFactory.h>
#include <vtkPropCollection.h>
#include <vtkRenderer.h>

#include <algorithm>

namespace multiscale
{

vtkStandardNewMacro(MapOverlay);

MapOverlay* MapOverlay::Of(vtkRenderer* renderer)
{
  vtkPropCollection* props = renderer->GetViewProps();
  for (int i = 0; i < props->GetNumberOfItems(); ++i)
  {
    if (auto* found = MapOverlay::SafeDownCast(props->GetItemAsObject(i)))
    {
      return found;
    }
  }
  vtkNew<MapOverlay> overlay;
  overlay->Renderer = renderer;
  overlay->PickableOff();
  renderer->AddViewProp(overlay);
  return overlay;
}

void MapOverlay::Show(const MapLayer* layer)
{
  if (std::count(this->Layers.begin(), this->Layers.end(), layer) == 0)
  {
    this->Layers.push_back(layer);
  }
  std::stable_sort(this->Layers.begin(), this->Layers.end(),
    [](const MapLayer* a, const MapLayer* b) { return a->Facts.Kind > b->Facts.Kind; });
  this->KeepProportions();

  // It is drawn last, when the legends have found their places.
  if (this->Renderer->GetViewProps()->GetLastProp() != this)
  {
    const vtkSmartPointer<vtkProp> kept = this;
    this->Renderer->RemoveViewProp(kept);
    this->Renderer->AddViewProp(kept);
  }
}

void MapOverlay::Hide(const MapLayer* layer)
{
  this->Layers.erase(
    std::remove(this->Layers.begin(), this->Layers.end(), layer), this->Layers.end());
  this->KeepProportions();
}

// The camera narrows the whole view, so that a base map or a glyph in degrees stays in its place.
void MapOverlay::KeepProportions()
{
  const bool narrow = !this->Layers.empty() &&
    std::all_of(this->Layers.begin(), this->Layers.end(),
      [](const MapLayer* layer) { return layer->Facts.EastScale != 1; });
  if (!this->Renderer || !(narrow || this->Narrowed))
  {
    return;
  }
  vtkNew<vtkMatrix4x4> wanted;
  if (narrow)
  {
    const MapFacts& facts = this->Layers.front()->Facts;
    wanted->SetElement(0, 0, facts.EastScale);
    wanted->SetElement(0, 3, (1 - facts.EastScale) * facts.Centre[0]);
  }
  vtkCamera* camera = this->Renderer->GetActiveCamera();
  vtkMatrix4x4* current = camera->GetModelTransformMatrix();
  if (!std::equal(wanted->GetData(), wanted->GetData() + 16, current->GetData()))
  {
    current->DeepCopy(wanted);
    camera->Modified();
  }
  this->Narrowed = narrow;
}

int MapOverlay::RenderOverlay(vtkViewport*)
{
  if (this->Layers.empty())
  {
    return 0;
  }
  this->Sheet.Begin(this->Renderer);
  DrawKey(this->Layers, this->Renderer->GetActiveCamera(), this->Sheet);
  WriteNames(this->Layers, this->Sheet);
  this->Sheet.Finish();
  return 1;
}

void MapOverlay::ReleaseGraphicsResources(vtkWindow* window)
{
  this->Sheet.ReleaseGraphicsResources(window);
}

} // namespace multiscale
